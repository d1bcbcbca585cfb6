import Model

/// A GraphQL `Team` node with the first page of its members.
struct GraphQLTeam: Decodable {
    static let query: String = """
        query($ids: [ID!]!) { rateLimit { cost } nodes(ids: $ids) { ... on Team {
          databaseId
          members(first: \(ListPage.maxRowCount)) {
            totalCount edges { role node { id databaseId login url avatarUrl isSiteAdmin } }
          }
        } } }
        """

    private struct Members: Decodable {
        let totalCount: Int
        let edges: [Edge]
    }

    private struct Edge: Decodable {
        let role: String?
        let node: GraphQLIdentity
    }

    private let databaseId: Int
    private let members: Members

    var teamPage: TeamMembersPage {
        var fetchedPage = FetchedPage()
        fetchedPage.members = members.edges.map { edge in
            let role = edge.role.flatMap { Role(rawValue: $0.lowercased()) }
            return Member(identity: edge.node.identity, attributes: MembershipAttributes(role: role))
        }
        fetchedPage.page.accountIDs = fetchedPage.members.map(\.identity.id)
        fetchedPage.page.metadata.rowCount = fetchedPage.members.count
        return TeamMembersPage(teamID: databaseId, totalCount: members.totalCount, fetchedPage: fetchedPage)
    }
}

/// A GraphQL `User` node with only its identifying fields.
struct GraphQLIdentity: Decodable {
    private let id: String
    private let databaseId: Int
    private let login: String
    private let url: String?
    private let avatarUrl: String?
    private let isSiteAdmin: Bool?

    var identity: AccountIdentity {
        AccountIdentity(
            id: databaseId, login: login, isSiteAdmin: isSiteAdmin ?? false, nodeID: id, htmlURL: url,
            avatarURL: avatarUrl.map { AvatarURL($0).url })
    }
}
