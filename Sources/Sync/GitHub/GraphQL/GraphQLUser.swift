import Model
import Text

/// A GraphQL `User` node, decoded into a profile.
struct GraphQLUser: Decodable {
    /// The number of connections (paginated fields) that the query requests per user: `followers`, `following` and
    /// `repositories`. GitHub charges one GraphQL rate limit point per 100 connections, so the public repository count,
    /// the primary programming language and the top three repositories are all read from one `repositories` connection.
    static let connectionCount: Int = 3

    /// GitHub charges one rate limit point per 100 connections, rounded to the nearest point, and at least one.
    static func estimateCost(userCount: Int) -> Int { max((userCount * connectionCount + 50) / 100, 1) }

    static func makeQuery(includesExtraFields: Bool) -> String {
        """
        query($ids: [ID!]!) { rateLimit { cost } nodes(ids: $ids) { ... on User {
          databaseId login name company websiteUrl location bio twitterUsername isHireable isSiteAdmin
          createdAt updatedAt url avatarUrl followers { totalCount } following { totalCount }
          \(includesExtraFields ? "pronouns status { \(GraphQLStatus.fields) }" : "")
          repositories(first: 10, privacy: PUBLIC, ownerAffiliations: [OWNER],
            orderBy: {field: STARGAZERS, direction: DESC}) { totalCount nodes { name isFork primaryLanguage { name } } }
        } } }
        """
    }

    // Decoding is manual because a synthesized type for each nested object is much slower.
    private enum Key: String, CodingKey {
        case databaseId, login, name, company, websiteUrl, location, bio, twitterUsername, isHireable, isSiteAdmin
        case createdAt, updatedAt, url, avatarUrl, followers, following, repositories, pronouns, status
        case totalCount, nodes, isFork, primaryLanguage
    }

    var fetchedProfile: FetchedProfile

    init(from decoder: any Decoder) throws {
        let user = try decoder.container(keyedBy: Key.self)
        let decodeTotalCount = { (key: Key) in
            try user.nestedContainer(keyedBy: Key.self, forKey: key).decode(Int.self, forKey: .totalCount)
        }
        var profile = Profile()
        profile.name = try user.decodeNonEmptyString(.name)
        profile.company = try user.decodeNonEmptyString(.company)
        profile.blog = try user.decodeNonEmptyString(.websiteUrl)
        profile.location = try user.decodeNonEmptyString(.location)
        profile.bio = try user.decodeNonEmptyString(.bio)
        profile.twitterUsername = try user.decodeNonEmptyString(.twitterUsername)
        profile.isHireable = try user.decode(Bool.self, forKey: .isHireable)
        profile.followerCount = try decodeTotalCount(.followers)
        profile.followingCount = try decodeTotalCount(.following)
        profile.createdAt = try user.decodeTimestamp(.createdAt)
        profile.updatedAt = try user.decodeTimestamp(.updatedAt)
        profile.pronouns = try user.decodeNonEmptyString(.pronouns)
        profile.isAvailabilityKnown = user.contains(.status)
        if let status = try user.decodeIfPresent(GraphQLStatus.self, forKey: .status)?.status {
            profile.statusMessage = status.message
            profile.hasLimitedAvailability = status.hasLimitedAvailability
            profile.statusExpiresAt = status.expiresAt
        }
        try Self.readRepositories(user.nestedContainer(keyedBy: Key.self, forKey: .repositories), into: &profile)

        let avatar = try user.decodeNonEmptyString(.avatarUrl).map(AvatarURL.init)
        let identity = try AccountIdentity(
            id: user.decode(Int.self, forKey: .databaseId), login: user.decode(String.self, forKey: .login),
            isSiteAdmin: user.decode(Bool.self, forKey: .isSiteAdmin), htmlURL: user.decodeNonEmptyString(.url),
            avatarURL: avatar?.url)
        fetchedProfile = FetchedProfile(identity: identity, profile: profile, apiLevel: .graphQL)
        fetchedProfile.avatarVersion = avatar?.version
        fetchedProfile.avatarSignature = avatar?.signature
    }

    /// Reads the repository count, top repositories and primary language. The last two exclude forks, and a tie between
    /// languages goes to the language of the most-starred repository.
    private static func readRepositories(_ connection: KeyedDecodingContainer<Key>, into profile: inout Profile) throws
    {
        profile.publicRepositoryCount = try connection.decode(Int.self, forKey: .totalCount)
        var nodes = try connection.nestedUnkeyedContainer(forKey: .nodes)
        var languages: [String] = []
        while !nodes.isAtEnd && nodes.currentIndex < 10 {
            if try nodes.decodeNil() { continue }
            let repository = try nodes.nestedContainer(keyedBy: Key.self)
            if try repository.decode(Bool.self, forKey: .isFork) { continue }
            if profile.topRepositories.count < 3, let name = try repository.decodeNonEmptyString(.name) {
                profile.topRepositories.append(name)
            }
            if try repository.decodeNil(forKey: .primaryLanguage) { continue }
            let language = try repository.nestedContainer(keyedBy: Key.self, forKey: .primaryLanguage)
            languages.append(try language.decode(String.self, forKey: .name))
        }
        let languageCounts = languages.map { name in (name: name, count: languages.count { $0 == name }) }
        profile.language = languageCounts.max { $0.count < $1.count }?.name
    }
}

extension KeyedDecodingContainer {
    /// Returns nil if the value is missing, null or empty.
    func decodeNonEmptyString(_ key: Key) throws -> String? { try decodeIfPresent(String.self, forKey: key)?.nonEmpty }

    func decodeTimestamp(_ key: Key) throws -> Timestamp? {
        try decodeNonEmptyString(key).flatMap(Timestamp.init(iso8601:))
    }
}
