import FoundationEssentials

/// A parsed request, as passed to the interceptor and stored in the request log.
package struct FakeRequest: Sendable {
    /// The service that a request is addressed to.
    package enum Kind: Sendable {
        case rest
        case graphql
        case avatar
    }

    package let kind: Kind
    /// The percent-decoded URL path, without the `/api/v3` prefix.
    package let path: String
    package let query: [String: String]
    /// The request headers, with lowercase names.
    package let headers: [String: String]
    package let body: [UInt8]
    /// The account IDs in `variables.ids` of a GraphQL request. A malformed node ID is decoded as 0.
    package let accountIDs: [Int]
    /// The team IDs in `variables.ids` of a GraphQL request for teams. A malformed node ID is decoded as 0.
    package let teamIDs: [Int]

    let method: String
    /// The API base URL, built from the `Host` header and the path prefix that the client used.
    let baseURL: String
    let graphQLQuery: GraphQLQuery?

    package var token: String? { headers["authorization"]?.split(separator: " ").last.map(String.init) }

    /// The logins that a GraphQL request looks up.
    package var logins: [String] { graphQLQuery?.logins ?? [] }

    init(_ message: HTTPRequest, isForAvatarHost: Bool) {
        // Form encoding represents a space as `+`, which `URLComponents` does not decode.
        var target = URLComponents(string: message.target) ?? URLComponents()
        target.percentEncodedQuery = target.percentEncodedQuery?.split(separator: "+").joined(separator: "%20")
        let apiPrefix = target.path.hasPrefix("/api/v3/") ? "/api/v3" : ""
        let isGraphQL = message.method == "POST" && ["/graphql", "/api/graphql"].contains(target.path)
        if isForAvatarHost {
            kind = .avatar
        } else {
            kind = isGraphQL ? .graphql : .rest
        }
        path = String(target.path.dropFirst(apiPrefix.count))
        query = Dictionary((target.queryItems ?? []).map { ($0.name, $0.value ?? "") }) { _, last in last }
        headers = message.headers
        body = message.body
        method = message.method
        baseURL = "http://\(message.headers["host"] ?? "127.0.0.1")\(apiPrefix)"
        // A malformed body leaves `graphQLQuery` nil, and `GraphQLEndpoint` then responds with status 400.
        graphQLQuery = isGraphQL ? try? JSONDecoder().decode(GraphQLQuery.self, from: Data(message.body)) : nil
        let ids = graphQLQuery?.ids?.map { NodeID.decodeDatabaseID(from: $0) ?? 0 } ?? []
        let isTeamQuery = graphQLQuery?.hasSelectionSet(on: "Team") == true
        teamIDs = isTeamQuery ? ids : []
        accountIDs = isTeamQuery ? [] : ids
    }
}
