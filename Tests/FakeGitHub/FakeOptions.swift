import FoundationEssentials

/// The configuration of a `FakeGitHub`. `seed`, `accountCount`, `followerCount`, `memberCount`, `teamCount` and `port`
/// are read only at startup.
package struct FakeOptions: Sendable {
    package var seed: UInt64 = 1
    /// The number of accounts that `/users` lists. The value is raised to 80, or to the number that `followerCount` and
    /// `memberCount` require.
    package var accountCount: Int = 500
    /// The number of accounts in `followers:mona`.
    package var followerCount: Int = 120
    /// The number of accounts in `org:acme`, at least 40. If nil, the organization has 150 members, or half of all
    /// users if that is fewer.
    package var memberCount: Int?
    /// The number of teams in `acme`. The six predefined teams always exist.
    package var teamCount: Int = 6
    /// The API port. Avatars are served on `port + 1`. If the value is 0, the system assigns two free ports.
    package var port: UInt16 = 0

    package var latency: Duration = .zero
    package var graphQLTimePerAccount: Duration = .zero
    /// A GraphQL request for more profiles, teams or logins than this gets a 502 response.
    package var maxGraphQLBatchSize: Int = 100
    package var isGraphQLDisabled: Bool = false
    /// A stargazers page whose offset is at or above this value gets a 422 response.
    package var maxStargazerCount: Int = 40_000
    /// If false, a list or membership request whose path has a numeric ID instead of a name gets a 404 response.
    package var servesListsByID: Bool = true

    /// Simulates GitHub Enterprise Server in private mode: every request requires a token, and the avatar host returns
    /// a sign-in page.
    package var isPrivateMode: Bool = false
    /// If set, avatar URLs have a `token` query parameter that is valid for this many seconds, and the avatar host
    /// requires it.
    package var avatarTokenLifetimeSeconds: Double?
    /// The fields of the GraphQL `User` type that the server rejects as undefined, as an older server version does.
    package var unsupportedUserFields: [String] = []

    /// The Unix timestamp at which each token expires. Until then, responses report it in a header; afterwards the token
    /// gets a 401 response.
    package var tokenExpiryTimes: [String: Double] = [:]
    /// The `x-oauth-scopes` header of each token that does not have its user's default scopes.
    package var tokenScopes: [String: String] = [:]
    /// The status code, 451 or 403, of each repository that GitHub has blocked, keyed by repository ID.
    package var blockedRepositoryStatuses: [Int: Int] = [:]

    /// The rate limit in points per window. REST and GraphQL have separate quotas, and all tokens share them.
    package var quota: Int = 5_000
    package var anonymousQuota: Int = 60
    package var rateLimitWindowSeconds: Double = 3_600
    /// Disables the quota and the rate limit headers, as on a default GitHub Enterprise Server.
    package var isRateLimitDisabled: Bool = false

    package var clockSkewSeconds: Double = 0
    /// Returns the current Unix timestamp in seconds.
    package var now: @Sendable () -> Double = { Date().timeIntervalSince1970 }
    package var shouldLogRequests: Bool = true

    package init() {}

    /// The current Unix timestamp on the server's clock, including `clockSkewSeconds`.
    var serverTime: Double { now() + clockSkewSeconds }
}
