/// Serves the GraphQL queries that ghcache and the benchmark's comparison tools send. A query is identified by the
/// fields that it selects.
struct GraphQLEndpoint {
    typealias ResponseWithCost = (response: HTTPResponse, cost: Int)

    static let maxPageSize = 100

    let request: FakeRequest
    let serverState: FakeServerState
    let options: FakeOptions
    let serializer: AccountSerializer
    /// Returns the error that the interceptor substitutes for the node with the given ID, or nil to serve the node.
    let injectedError: (Int) -> NodeError?
    let simulateDelay: (Duration) -> Void

    var caller: Caller { Caller(token: request.token, in: serverState) }

    func makeResponse() -> ResponseWithCost {
        if options.isGraphQLDisabled { return (.notFound, 0) }
        if request.token == nil { return (.makeError(401, "This endpoint requires you to be authenticated."), 0) }
        guard let query = request.graphQLQuery else { return (.makeError(400, "Problems parsing JSON"), 0) }
        if let field = options.unsupportedUserFields.first(where: { query.selectsField($0[...], in: "User") }) {
            return (.makeUndefinedFieldError(field), 0)
        }
        if let nodeIDs = query.ids {
            guard nodeIDs.count <= Self.maxPageSize else {
                let message = "You may not provide more than 100 node ids; you provided \(nodeIDs.count)."
                return (.makeGraphQLError(type: "ARGUMENT_LIMIT", message), 1)
            }
            return query.hasSelectionSet(on: "Team") ? resolveTeams(nodeIDs) : resolveProfiles(nodeIDs, query)
        }
        return query.hasSelectionSet(on: "repositoryOwner") ? resolveOwners(query.logins) : resolveConnection(query)
    }

    /// Simulates the execution of a query. The delay is proportional to `accountCount`, and the cost is one point per
    /// 100 of `connectionCount`. Returns a 502 response if `nodeCount` exceeds the maximum batch size.
    func executeBatch(
        nodeCount: Int, accountCount: Int, connectionCount: Int, makeResponse: (_ cost: Int) -> HTTPResponse
    ) -> ResponseWithCost {
        let cost = max(1, (connectionCount + 50) / 100)
        guard nodeCount <= options.maxGraphQLBatchSize else {
            simulateDelay(options.graphQLTimePerAccount * options.maxGraphQLBatchSize)
            return (.makeHTML(502, "<h1>502 Bad Gateway</h1>"), cost)
        }
        simulateDelay(options.graphQLTimePerAccount * accountCount)
        return (makeResponse(cost), cost)
    }

    func writeCost(_ cost: Int, to json: inout JSONWriter) {
        guard request.graphQLQuery?.hasSelectionSet(on: "rateLimit") == true else { return }
        json.writeObject("rateLimit", of: options.isRateLimitDisabled ? nil : cost) { $0.writeField("cost", $1) }
    }

    func writeMembers(of list: FakeList, _ ids: ArraySlice<Int>, to json: inout JSONWriter) {
        let roles = serverState.roles(in: list)
        json.writeField("totalCount", roles.count)
        json.writeArray("edges", ids.compactMap(serverState.findAccount(id:))) { json, account in
            json.writeObject { json in
                json.writeField("role", roles[account.id].map { $0 == .owner ? "ADMIN" : $0.name.uppercased() })
                json.writeObject("node") {
                    serializer.writeOwnerNode(account, to: &$0)
                    $0.writeField("isSiteAdmin", account.isSiteAdmin)
                }
            }
        }
    }

    private func resolveProfiles(_ nodeIDs: [String], _ query: GraphQLQuery) -> ResponseWithCost {
        let optionalFields = OptionalProfileFields(query)
        let connectionCount = query.selectsField("followers", in: "User") ? 3 * nodeIDs.count : 0
        return executeBatch(nodeCount: nodeIDs.count, accountCount: nodeIDs.count, connectionCount: connectionCount) {
            cost in
            makeNodesResponse(nodeIDs, cost: cost) { id in
                serverState.findAccount(id: id).flatMap { $0.hasProfile ? $0 : nil }
            } writeFields: { json, account in
                serializer.writeUserNode(account, with: optionalFields, to: &json)
            }
        }
    }

    private func resolveTeams(_ nodeIDs: [String]) -> ResponseWithCost {
        let requestedTeams = caller.visibleTeams.filter { request.teamIDs.contains($0.id) }
        let memberCounts = requestedTeams.map { serverState.listMemberIDs(of: .team($0.slug)).count }
        let accountCount = memberCounts.map { min(Self.maxPageSize, $0) }.reduce(0, +)
        return executeBatch(nodeCount: nodeIDs.count, accountCount: accountCount, connectionCount: nodeIDs.count) {
            cost in
            makeNodesResponse(nodeIDs, cost: cost) { id in
                requestedTeams.first { $0.id == id }
            } writeFields: { json, team in
                guard !team.isEnterpriseTeam else { return }
                let list = FakeList.team(team.slug)
                json.writeField("databaseId", team.id)
                json.writeObject("members") {
                    writeMembers(of: list, serverState.listMemberIDs(of: list).prefix(Self.maxPageSize), to: &$0)
                }
            }
        }
    }

    /// Resolves `repositoryOwner` lookups. A login that matches no user or organization yields null without an error.
    private func resolveOwners(_ logins: [String]) -> ResponseWithCost {
        executeBatch(nodeCount: logins.count, accountCount: logins.count, connectionCount: 0) { cost in
            var failures: [NodeFailure] = []
            return .makeJSONObject { json in
                json.writeObject("data") { json in
                    writeCost(cost, to: &json)
                    for (index, login) in logins.enumerated() {
                        json.writeKey(escaping: "a\(index)")
                        let account = serverState.findAccount(login: login)
                        if let error = injectedError(account?.id ?? 0) {
                            failures.append((["\"a\(index)\""], error))
                        } else if let account, account.hasProfile, account.type != "Bot" {
                            json.writeObject { serializer.writeOwnerNode(account, to: &$0) }
                            continue
                        }
                        json.writeNull()
                    }
                }
                json.writeErrors(failures)
            }
        }
    }

    private func makeNodesResponse<Node>(
        _ nodeIDs: [String], cost: Int, findNode: (Int) -> Node?, writeFields: (inout JSONWriter, Node) -> Void
    ) -> HTTPResponse {
        var failures: [NodeFailure] = []
        return .makeJSONObject { json in
            json.writeObject("data") { json in
                writeCost(cost, to: &json)
                json.writeArray("nodes", (request.accountIDs + request.teamIDs).enumerated()) { json, entry in
                    let error = injectedError(entry.element)
                    if error == nil, let node = findNode(entry.element) {
                        return json.writeObject { writeFields(&$0, node) }
                    }
                    failures.append(
                        (["\"nodes\"", String(entry.offset)], error ?? .makeNotFound(nodeIDs[entry.offset])))
                    json.writeNull()
                }
            }
            json.writeErrors(failures)
        }
    }
}
