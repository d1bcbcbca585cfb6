import FoundationEssentials
import HTTP
import Model

/// The result of one GraphQL request for several items.
package struct GraphQLBatch<Value: Sendable>: Sendable {
    /// One element for each requested item, in request order. An element is nil if GraphQL returned no usable result.
    package let results: [Value?]
    package let duration: Duration
}

/// The first page of a team's members, with the team's total member count.
package struct TeamMembersPage: Sendable {
    package let teamID: Int
    package let totalCount: Int
    package let fetchedPage: FetchedPage
}

/// GraphQL batch queries. Each throws `RequestFailure.errorResponse` if the server or the token cannot run the query.
extension API {
    package func fetchProfiles(nodeIDs: [String], includesExtraFields: Bool, maxAttempts: Int) async throws
        -> GraphQLBatch<ProfileFetchResult>
    {
        let query = GraphQLUser.makeQuery(includesExtraFields: includesExtraFields)
        let cost = GraphQLUser.estimateCost(userCount: nodeIDs.count)
        return try await sendQuery(query, ["ids": nodeIDs], cost: cost, maxAttempts: maxAttempts) {
            (body: GraphQLResponse<GraphQLUser>) in
            try body.decodeNodes(count: nodeIDs.count).map { node in
                switch node {
                case .found(var user):
                    user.fetchedProfile.apiLevel = includesExtraFields ? .graphQLExtras : .graphQL
                    return .found(user.fetchedProfile)
                case .notFound: return .notFound
                case .unknown: return nil
                }
            }
        }
    }

    package func fetchTeamMembers(nodeIDs: [String], maxAttempts: Int) async throws -> GraphQLBatch<TeamMembersPage> {
        try await sendQuery(GraphQLTeam.query, ["ids": nodeIDs], cost: 1, maxAttempts: maxAttempts) {
            (body: GraphQLResponse<GraphQLTeam>) in
            try body.decodeNodes(count: nodeIDs.count).map { $0.content?.teamPage }
        }
    }

    /// Resolves `logins` to accounts. A result is `.some(nil)` if no account has the login, and nil for an
    /// organization, because reading an organization's ID requires an extra token scope.
    package func resolveLogins(_ logins: [String], maxAttempts: Int) async throws -> GraphQLBatch<AccountIdentity?> {
        let fields = "__typename id login url avatarUrl ... on User { databaseId }"
        let parameters = logins.indices.map { "$l\($0): String!" }.joined(separator: ", ")
        let owners = logins.indices.map { "a\($0): repositoryOwner(login: $l\($0)) { \(fields) }" }
        let query = "query(\(parameters)) { rateLimit { cost } \(owners.joined(separator: " ")) }"
        let variables = Dictionary(uniqueKeysWithValues: logins.enumerated().map { ("l\($0)", $1) })
        return try await sendQuery(query, variables, cost: 1, maxAttempts: maxAttempts) {
            (body: GraphQLResponse<GraphQLIdentity>) in
            try body.decodeAliasedFields(logins.indices.map { "a\($0)" }).map { node in
                switch node {
                case .found(let owner): .some(owner.identity)
                case .notFound: .some(nil)
                case .unknown: .none
                }
            }
        }
    }

    /// Sends `query` and passes the response to `parse`. `cost` is the estimate in points for the rate limiter;
    /// `spentQuota` is corrected to the cost that GitHub reports.
    func sendQuery<Node, Value>(
        _ query: String, _ variables: some Encodable, cost: Int, maxAttempts: Int,
        parse: (GraphQLResponse<Node>) throws -> [Value?]
    ) async throws -> GraphQLBatch<Value> {
        let requestBody = try JSONEncoder().encode(GraphQLRequest(query: query, variables: variables))
        let call = Call(
            url: endpoint.graphQLURL, resource: .graphql, body: String(decoding: requestBody, as: UTF8.self),
            cost: cost,
            maxAttempts: maxAttempts)
        return try await send(call) { response, duration in
            let body: GraphQLResponse<Node> = try response.decode()
            if let chargedCost = body.cost { spentQuota[.graphql, default: 0] += chargedCost - cost }
            return GraphQLBatch(results: try parse(body), duration: duration)
        }
    }
}

private struct GraphQLRequest<Variables: Encodable>: Encodable {
    let query: String
    let variables: Variables
}
