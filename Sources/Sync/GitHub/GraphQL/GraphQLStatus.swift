import Model

/// A GraphQL `UserStatus` node.
struct GraphQLStatus: Decodable {
    static let fields: String = "message indicatesLimitedAvailability expiresAt"

    private enum Key: String, CodingKey {
        case message, indicatesLimitedAvailability, expiresAt, user, databaseId
    }

    private(set) var status: UserStatus = UserStatus()
    /// The ID of the status's user, if the query selects it.
    private(set) var accountID: Int?

    init(from decoder: any Decoder) throws {
        let node = try decoder.container(keyedBy: Key.self)
        status.message = try node.decodeNonEmptyString(.message)
        status.hasLimitedAvailability = try node.decode(Bool.self, forKey: .indicatesLimitedAvailability)
        status.expiresAt = try node.decodeTimestamp(.expiresAt)
        guard node.contains(.user) else { return }
        accountID = try node.nestedContainer(keyedBy: Key.self, forKey: .user).decode(Int.self, forKey: .databaseId)
    }
}
