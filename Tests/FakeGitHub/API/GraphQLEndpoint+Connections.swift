/// The paginated queries: the members' statuses, and those that the benchmark runs with `gh api graphql --paginate`. A
/// cursor is the number of items already returned.
extension GraphQLEndpoint {
    /// The page size is below the maximum because a query for 100 teams with their members times out on GitHub.
    private static let teamPageSize = 50

    func resolveConnection(_ query: GraphQLQuery) -> ResponseWithCost {
        guard let account = query["login"].flatMap(serverState.findAccount(login:)) else {
            return (.makeGraphQLError(type: "NOT_FOUND", "Could not resolve to an account with that login."), 1)
        }
        let offset = max(0, query["endCursor"].flatMap { Int($0) } ?? 0)
        if query.selectsField("teams", in: "organization") { return resolveTeamsPage(from: offset) }
        if query.selectsField("memberStatuses", in: "organization") {
            return resolveStatusesPage(from: offset, pageSize: query.pageSize ?? Self.maxPageSize)
        }
        if query.selectsField("membersWithRole", in: "organization") {
            return resolveMembersPage(from: offset, OptionalProfileFields(query))
        }
        return resolveFollowersPage(of: account, from: offset, OptionalProfileFields(query))
    }

    private func resolveFollowersPage(of user: FakeAccount, from offset: Int, _ optionalFields: OptionalProfileFields)
        -> ResponseWithCost
    {
        let followerIDs = serverState.listMemberIDs(of: .followers(of: user.id))
        let page = followerIDs.dropFirst(offset).prefix(Self.maxPageSize)
        return executeBatch(nodeCount: page.count, accountCount: page.count, connectionCount: 3 * page.count) { _ in
            makeConnectionResponse("user", "followers", page, totalCount: followerIDs.count) { json in
                json.writeArray("nodes", page.compactMap(serverState.findAccount(id:))) { json, account in
                    json.writeObject { serializer.writeUserNode(account, with: optionalFields, to: &$0) }
                }
            }
        }
    }

    private func resolveMembersPage(from offset: Int, _ optionalFields: OptionalProfileFields) -> ResponseWithCost {
        let roles = serverState.roles(in: .members)
        let page = serverState.listMemberIDs(of: .members).dropFirst(offset).prefix(Self.maxPageSize)
        return executeBatch(nodeCount: page.count, accountCount: page.count, connectionCount: 3 * page.count) { _ in
            makeConnectionResponse("organization", "membersWithRole", page, totalCount: roles.count) { json in
                json.writeArray("edges", page.compactMap(serverState.findAccount(id:))) { json, account in
                    json.writeObject {
                        $0.writeField("role", roles[account.id] == .owner ? "ADMIN" : "MEMBER")
                        $0.writeObject("node") { serializer.writeUserNode(account, with: optionalFields, to: &$0) }
                    }
                }
            }
        }
    }

    private func resolveStatusesPage(from offset: Int, pageSize: Int) -> ResponseWithCost {
        let visibleIDs = serverState.listMemberIDs(of: caller.isOrganizationMember ? .members : .publicMembers)
        let entries = visibleIDs.compactMap { id in serverState.findAccount(id: id)?.status.map { (id: id, status: $0) }
        }
        let page = entries.dropFirst(offset).prefix(pageSize)
        return executeBatch(nodeCount: pageSize, accountCount: page.count, connectionCount: 1) { _ in
            makeConnectionResponse("organization", "memberStatuses", page, totalCount: entries.count) { json in
                json.writeArray("nodes", page) { json, entry in
                    json.writeObject {
                        serializer.writeStatus(entry.status, to: &$0)
                        $0.writeObject("user") { $0.writeField("databaseId", entry.id) }
                    }
                }
            }
        }
    }

    private func resolveTeamsPage(from offset: Int) -> ResponseWithCost {
        let visibleTeams = caller.visibleTeams
        let page = visibleTeams.dropFirst(offset).prefix(Self.teamPageSize)
        let memberIDsPerTeam = page.map { serverState.listMemberIDs(of: .team($0.slug)).prefix(Self.maxPageSize) }
        return executeBatch(
            nodeCount: page.count, accountCount: memberIDsPerTeam.joined().count, connectionCount: page.count
        ) { _ in
            makeConnectionResponse("organization", "teams", page, totalCount: visibleTeams.count) { json in
                json.writeArray("nodes", zip(page, memberIDsPerTeam)) { json, entry in
                    let (team, memberIDs) = entry
                    json.writeObject {
                        $0.writeField("slug", team.slug)
                        $0.writeObject("members") { writeMembers(of: .team(team.slug), memberIDs, to: &$0) }
                    }
                }
            }
        }
    }

    private func makeConnectionResponse<Item>(
        _ ownerField: StaticString, _ connectionField: StaticString, _ page: ArraySlice<Item>, totalCount: Int,
        writeItems: (inout JSONWriter) -> Void
    ) -> HTTPResponse {
        func writeConnection(to json: inout JSONWriter) {
            writeItems(&json)
            json.writeObject("pageInfo") {
                $0.writeField("hasNextPage", page.endIndex < totalCount)
                $0.writeField("endCursor", page.isEmpty ? nil : String(page.endIndex))
            }
        }
        return .makeJSONObject {
            $0.writeObject("data") { $0.writeObject(ownerField) { $0.writeObject(connectionField, writeConnection) } }
        }
    }
}
