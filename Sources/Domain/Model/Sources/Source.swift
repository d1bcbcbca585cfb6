import Text

/// The name of a list of GitHub accounts, such as `org:acme`, or a pattern for many lists, such as `team:acme/*`.
package struct Source: Hashable, Codable, Sendable {
    /// The part of a source before the colon. The raw values are user input and are stored in the cache.
    package enum Kind: String, ParsableEnum, Codable {
        case users = "users"
        case user = "user"
        case followers = "followers"
        case following = "following"
        case org = "org"
        case team = "team"
        case contributors = "contributors"
        case stargazers = "stargazers"
        case collaborators = "collaborators"
        case outside = "outside"
        case search = "search"
    }

    /// The target that refers to the authenticated user.
    package static let currentUserTarget: String = "@me"
    /// The start of the slug of every team that belongs to an enterprise instead of an organization.
    package static let enterpriseSlugPrefix: String = "ent:"
    /// The source that is tracked until the user adds one.
    package static let builtInDefault: Source = Source(kind: .users, target: "50")

    package let kind: Kind
    /// The part of the source after the colon, such as `acme` in `org:acme`.
    package let target: String

    package init(kind: Kind, target: String) {
        self.kind = kind
        self.target = target
    }

    /// The full name in the form `KIND:TARGET`.
    package var name: String { "\(kind.rawValue):\(target)" }
    package var isCurrentUser: Bool { target == Self.currentUserTarget && kind != .search }
    package var isPattern: Bool { kind.traits.targetKind.hasOwnerPrefix && target.contains("*") }

    package var isEnterpriseTeam: Bool { kind == .team && slug.lowercased().hasPrefix(Self.enterpriseSlugPrefix) }

    /// Whether the source can be tracked. A pattern narrower than `OWNER/*` can only select lists that are already
    /// cached.
    package var isSyncable: Bool { !isPattern || slug == "*" && kind.traits.allowsPattern }

    /// The account or organization in the target, such as `acme` in `acme/core`.
    package var owner: String { String(target.prefix { $0 != "/" }) }

    /// The team or repository in the target, such as `core` in `acme/core`.
    package var slug: String { String(target.drop { $0 != "/" }.dropFirst()) }

    /// The pattern for all lists of this kind and owner, such as `team:acme/*` for `team:acme/core`.
    package var ownerPattern: Source { Source(kind: kind, target: owner + "/*") }

    /// The `N` of `users:N`, or `Int.max` for any other source.
    package var maxMemberCount: Int { kind == .users ? Int(target) ?? .max : .max }

    private enum CodingKeys: String, CodingKey {
        case kind = "kind"
        case target = "subject"
    }
}
