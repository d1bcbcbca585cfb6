/// Describes one profile field: its column, the API that provides it, and whether its changes are recorded.
package struct ProfileField: Sendable {
    /// The key path of a field in `Profile`, by value type.
    package enum Property: Sendable {
        case text(WritableKeyPath<Profile, String?> & Sendable)
        case integer(WritableKeyPath<Profile, Int?> & Sendable)
        case timestamp(WritableKeyPath<Profile, Timestamp?> & Sendable)
        case boolean(WritableKeyPath<Profile, Bool> & Sendable)
        case stringArray(WritableKeyPath<Profile, [String]> & Sendable)
    }

    /// The set of fields that a response includes. Each level includes the fields of all lower levels.
    package enum APILevel: Comparable, Sendable {
        case rest, graphQL
        /// The GraphQL fields that older servers and tokens with fewer scopes reject.
        case graphQLExtras
    }

    package static let all: [ProfileField] = [
        ProfileField("name", .text(\.name), recordedAs: .name),
        ProfileField("company", .text(\.company), recordedAs: .company),
        ProfileField("blog", .text(\.blog), recordedAs: .blog),
        ProfileField("location", .text(\.location), recordedAs: .location),
        ProfileField("bio", .text(\.bio), recordedAs: .bio),
        ProfileField("twitter_username", .text(\.twitterUsername), recordedAs: .twitterUsername),
        ProfileField("hireable", .boolean(\.isHireable)),
        ProfileField("public_repos", .integer(\.publicRepositoryCount)),
        ProfileField("followers", .integer(\.followerCount)),
        ProfileField("following", .integer(\.followingCount)),
        ProfileField("created_at", .timestamp(\.createdAt)),
        ProfileField("updated_at", .timestamp(\.updatedAt)),
        ProfileField("language", .text(\.language), from: .graphQL),
        ProfileField("top_repos", .stringArray(\.topRepositories), from: .graphQL),
        ProfileField("pronouns", .text(\.pronouns), from: .graphQLExtras),
        ProfileField("status", .text(\.statusMessage), from: .graphQLExtras),
        ProfileField("is_status_limited", .boolean(\.hasLimitedAvailability), from: .graphQLExtras),
        ProfileField("status_expires_at", .timestamp(\.statusExpiresAt), from: .graphQLExtras),
        ProfileField("is_availability_known", .boolean(\.isAvailabilityKnown), from: .graphQLExtras),
    ]

    /// The database column name, which is also the JSON key if the REST API provides the field.
    package let columnName: String
    package let property: Property
    /// The lowest API level that includes the field.
    package let apiLevel: APILevel
    /// The field of the history entry that an edit creates, or nil if edits are not recorded.
    package let changeAttribute: Change.Attribute?

    private init(
        _ columnName: String, _ property: Property, from apiLevel: APILevel = .rest,
        recordedAs changeAttribute: Change.Attribute? = nil
    ) {
        self.columnName = columnName
        self.property = property
        self.apiLevel = apiLevel
        self.changeAttribute = changeAttribute
    }

    /// Copies this field's value from `source` to `destination`.
    func copyValue(from source: Profile, to destination: inout Profile) {
        switch property {
        case .text(let keyPath): destination[keyPath: keyPath] = source[keyPath: keyPath]
        case .integer(let keyPath): destination[keyPath: keyPath] = source[keyPath: keyPath]
        case .timestamp(let keyPath): destination[keyPath: keyPath] = source[keyPath: keyPath]
        case .boolean(let keyPath): destination[keyPath: keyPath] = source[keyPath: keyPath]
        case .stringArray(let keyPath): destination[keyPath: keyPath] = source[keyPath: keyPath]
        }
    }
}
