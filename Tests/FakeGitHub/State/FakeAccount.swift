/// A repository as it appears in a GraphQL profile. Unlike `HostedRepository`, it has no REST endpoints.
package struct FakeProfileRepository: Equatable, Sendable {
    package var name: String
    package var language: String?
    package var isFork: Bool

    package init(name: String = "project", language: String?, isFork: Bool = false) {
        self.name = name
        self.language = language
        self.isFork = isFork
    }
}

/// The status that a user has set on their profile.
package struct FakeStatus: Equatable, Sendable {
    package var message: String?
    package var isBusy: Bool
    /// The expiration time as a Unix timestamp, or nil if the status does not expire.
    package var expiresAt: Int?

    package init(message: String?, isBusy: Bool = false, expiresAt: Int? = nil) {
        self.message = message
        self.isBusy = isBusy
        self.expiresAt = expiresAt
    }
}

/// A user, organization or bot on the fake server.
package struct FakeAccount: Equatable, Sendable {
    package let id: Int
    package var login: String
    /// The account type: `User`, `Organization`, `Bot` or any other string, because GitHub can add types.
    package var type: String = "User"
    package var name: String?
    package var company: String?
    package var blog: String?
    package var location: String?
    package var bio: String?
    package var twitterUsername: String?
    package var pronouns: String?
    package var status: FakeStatus?
    /// If true, the follower and following lists are empty, their counts are 0, and follow checks return 404.
    package var isPrivate: Bool = false
    package var isHireable: Bool = false
    package var isSiteAdmin: Bool = false
    /// The follower count. If the account's follower list has been set explicitly, the length of that list overrides
    /// this value. The same applies to `followingCount`.
    package var followerCount: Int = 0
    package var followingCount: Int = 0
    package var publicRepositoryCount: Int = 0
    /// The repositories in the GraphQL profile. At most 10 are returned.
    package var repositories: [FakeProfileRepository] = []
    /// The creation time as a Unix timestamp.
    package var createdAt: Int = 1_600_000_000
    package var updatedAt: Int = 1_750_000_000
    /// If false, the account appears in lists but its profile request returns 404, as for `Copilot`.
    package var hasProfile: Bool = true
    package var avatar: FakeAvatar

    /// A 40-digit hex string that changes when `avatar` changes. It is used as the ETag and as the `u` URL parameter.
    var avatarHash: String {
        var generator = SeededGenerator(seed: UInt64(truncatingIfNeeded: id << 24 ^ avatar.fingerprint))
        return generator.nextHexString(40)
    }
}
