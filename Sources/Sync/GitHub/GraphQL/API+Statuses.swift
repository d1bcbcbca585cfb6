import Model

/// One page of the statuses that the members of an organization have set.
package struct MemberStatusesPage: Sendable {
    package let statusesByAccountID: [Int: UserStatus]
    /// The cursor of the next page, or nil on the last page.
    package let nextCursor: String?
}

/// Queries for statuses without the rest of the profile. Each costs one rate limit point.
extension API {
    package func fetchMemberStatuses(of organization: String, after cursor: String?, pageSize: Int) async throws
        -> MemberStatusesPage
    {
        struct Variables: Encodable {
            let login: String
            let pageSize: Int
            let endCursor: String?
        }
        let query = """
            query($login: String!, $pageSize: Int!, $endCursor: String) { rateLimit { cost }
              organization(login: $login) { memberStatuses(first: $pageSize, after: $endCursor) {
                pageInfo { hasNextPage endCursor } nodes { \(GraphQLStatus.fields) user { databaseId } }
            } } }
            """
        let variables = Variables(login: organization, pageSize: pageSize, endCursor: cursor)
        let batch = try await sendQuery(query, variables, cost: 1, maxAttempts: 1) {
            (body: GraphQLResponse<OrganizationNode>) in
            try body.decodeAliasedFields(["organization"]).map { $0.content?.page }
        }
        guard let page = batch.results.first ?? nil else { throw RequestFailure.retriesExhausted(.malformedResponse) }
        return page
    }

    /// Returns the status of each user, keyed by account ID. A user without a usable result is omitted.
    package func fetchStatuses(nodeIDs: [String]) async throws -> [Int: UserStatus] {
        let query = """
            query($ids: [ID!]!) { rateLimit { cost }
              nodes(ids: $ids) { ... on User { databaseId status { \(GraphQLStatus.fields) } } } }
            """
        let batch = try await sendQuery(query, ["ids": nodeIDs], cost: 1, maxAttempts: 1) {
            (body: GraphQLResponse<UserNode>) in
            try body.decodeNodes(count: nodeIDs.count).map(\.content)
        }
        let entries = batch.results.compactMap(\.self).map { ($0.databaseId, $0.status?.status ?? UserStatus()) }
        return Dictionary(entries) { first, _ in first }
    }
}

private struct UserNode: Decodable {
    let databaseId: Int
    let status: GraphQLStatus?
}

private struct OrganizationNode: Decodable {
    struct Connection: Decodable {
        let pageInfo: PageInfo
        let nodes: [GraphQLStatus]
    }

    struct PageInfo: Decodable {
        let hasNextPage: Bool
        let endCursor: String?
    }

    let memberStatuses: Connection

    /// The page, or nil if it has a next page but no cursor.
    var page: MemberStatusesPage? {
        let pageInfo = memberStatuses.pageInfo
        if pageInfo.hasNextPage && pageInfo.endCursor == nil { return nil }
        let entries = memberStatuses.nodes.compactMap { node in node.accountID.map { ($0, node.status) } }
        return MemberStatusesPage(
            statusesByAccountID: Dictionary(entries) { first, _ in first },
            nextCursor: pageInfo.hasNextPage ? pageInfo.endCursor : nil)
    }
}
