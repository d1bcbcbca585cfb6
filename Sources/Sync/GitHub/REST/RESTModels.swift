import Model
import Text

/// An account in a REST list response, either at the top level or nested in a stargazer row.
/// Decoding never throws, so one malformed row does not invalidate its page. Unreadable fields are nil.
struct RESTAccountRow: Decodable {
    private enum Key: String, CodingKey {
        case id, login, type, contributions, permissions, user
        case nodeID = "node_id"
        case htmlURL = "html_url"
        case avatarURL = "avatar_url"
        case siteAdmin = "site_admin"
        case starredAt = "starred_at"
    }

    /// The account ID. It is set even if the rest of the row is unreadable, so the member is not treated as removed.
    private(set) var id: Int?
    private(set) var member: Member?
    private(set) var avatarSignature: String?
    /// Whether the row is an anonymous contributor or a star by a deleted account.
    private(set) var hasNoAccount: Bool = false

    init(from decoder: any Decoder) {
        guard var row = try? decoder.container(keyedBy: Key.self) else { return }
        let starredAt = try? row.decodeIfPresent(String.self, forKey: .starredAt)
        if row.contains(.user) {
            hasNoAccount = (try? row.decodeNil(forKey: .user)) == true
            guard let user = try? row.nestedContainer(keyedBy: Key.self, forKey: .user) else { return }
            row = user
        }
        let decodeString = { (key: Key) in (try? row.decodeIfPresent(String.self, forKey: key))?.nonEmpty }
        let type = decodeString(.type) ?? AccountType.user.rawValue
        hasNoAccount = type == "Anonymous"
        guard let id = try? row.decode(Int.self, forKey: .id), id > 0 else { return }
        self.id = id
        guard let login = decodeString(.login) else { return }
        let avatar = decodeString(.avatarURL).map(AvatarURL.init)
        let identity = AccountIdentity(
            id: id, login: login, type: AccountType(rawValue: type),
            isSiteAdmin: (try? row.decodeIfPresent(Bool.self, forKey: .siteAdmin)) ?? false,
            nodeID: decodeString(.nodeID), htmlURL: decodeString(.htmlURL), avatarURL: avatar?.url)
        let permissions = try? row.decodeIfPresent([String: Bool].self, forKey: .permissions)
        let attributes = MembershipAttributes(
            role: permissions.flatMap(Role.init(permissions:)),
            contributionCount: try? row.decodeIfPresent(Int.self, forKey: .contributions),
            starredAt: starredAt.flatMap(Timestamp.init(iso8601:)))
        member = Member(identity: identity, attributes: attributes)
        avatarSignature = avatar?.signature
    }
}

extension Role {
    private static let rolesByPermission: [String: Role] = [
        "pull": .read, "triage": .triage, "push": .write, "maintain": .maintain, "admin": .admin,
    ]

    /// Returns the highest role that `permissions` grants, or nil if there is none. Role names are not used because a
    /// custom role can have any name.
    init?(permissions: [String: Bool]) {
        guard let highestRole = permissions.compactMap({ $1 ? Self.rolesByPermission[$0] : nil }).max() else {
            return nil
        }
        self = highestRole
    }
}

/// The REST response body for a full user profile.
struct RESTProfile: Decodable {
    private(set) var fetchedProfile: FetchedProfile

    init(from decoder: any Decoder) throws {
        let row = RESTAccountRow(from: decoder)
        let body = try decoder.container(keyedBy: JSONKey.self)
        var profile = Profile()
        for field in ProfileField.all where field.apiLevel == .rest {
            let key = JSONKey(field.columnName)
            switch field.property {
            case .text(let path): profile[keyPath: path] = try body.decodeNonEmptyString(key)
            case .integer(let path): profile[keyPath: path] = try body.decodeIfPresent(Int.self, forKey: key)
            case .timestamp(let path): profile[keyPath: path] = try body.decodeTimestamp(key)
            case .boolean(let path): profile[keyPath: path] = try body.decodeIfPresent(Bool.self, forKey: key) ?? false
            case .stringArray(let path):
                profile[keyPath: path] = try body.decodeIfPresent([String].self, forKey: key) ?? []
            }
        }
        // A summary object has no follower count. Accepting one would clear every profile field in the cache.
        guard let member = row.member, profile.followerCount != nil else {
            throw RetryReason.transientFailure(.malformedResponse)
        }
        fetchedProfile = FetchedProfile(identity: member.identity, profile: profile, apiLevel: .rest)
        fetchedProfile.avatarSignature = row.avatarSignature
    }
}

/// The REST response body for a user search.
struct UserSearchBody: Decodable {
    private enum CodingKeys: String, CodingKey {
        case items
        case totalCount = "total_count"
        case isIncomplete = "incomplete_results"
    }

    let items: [RESTAccountRow]
    let totalCount: Int
    let isIncomplete: Bool?
}
