extension RESTEndpoints {
    func routeOrganization(subpath path: [String]) -> HTTPResponse {
        guard let organization = serverState.findAccount(id: FakeServerState.organizationID) else { return .notFound }
        let organizationPath = "/organizations/\(organization.id)"
        let canonicalPath = ([organizationPath] + path).joined(separator: "/")
        switch (path.first, path.count) {
        case (nil, _):
            return .makeJSONObject {
                serializer.writeSimpleUser(organization, to: &$0)
                $0.writeField("name", organization.name)
                $0.writeField("description", organization.bio)
            }
        case ("members", 1): return listMembers(canonicalPath: canonicalPath)
        case ("members", 2):
            guard caller.isOrganizationMember else {
                return .makeRedirect(302, to: "\(request.baseURL)\(organizationPath)/public_members/\(path[1])")
            }
            return checkMembership(of: path[1], in: .members)
        case ("public_members", 1):
            return makeAccountListResponse(serverState.listMemberIDs(of: .publicMembers), canonicalPath: canonicalPath)
        case ("public_members", 2): return checkMembership(of: path[1], in: .publicMembers)
        case ("outside_collaborators", 1):
            guard caller.isOwner else {
                return caller.makeAccessDeniedResponse(
                    default: .makeError(403, "You must be an admin of this organization to list them."))
            }
            return makeAccountListResponse(
                serverState.listMemberIDs(of: .outsideCollaborators), canonicalPath: canonicalPath)
        case ("repos", 1):
            return listRepositories(of: organization, where: caller.canView, canonicalPath: canonicalPath)
        case ("teams", 1):
            guard caller.isOrganizationMember else {
                return caller.makeAccessDeniedResponse(
                    default: .makeError(403, "Must have admin rights to Repository."))
            }
            return makePageResponse(of: caller.visibleTeams, canonicalPath: canonicalPath) { json, team, _ in
                json.writeObject { writeTeam(team, to: &$0) }
            }
        case ("teams", _), ("team", 2...):
            let matchingTeam = caller.visibleTeams.first {
                path[1].lowercased() == (path[0] == "team" ? "\($0.id)" : $0.slug)
            }
            guard let matchingTeam else {
                return caller.isOrganizationMember ? .notFound : caller.makeAccessDeniedResponse()
            }
            return routeTeam(matchingTeam, of: organization, subpath: Array(path.dropFirst(2)))
        default: return .notFound
        }
    }

    func getViewerMembership(in login: String) -> HTTPResponse {
        guard isOrganization(login) else { return .notFound }
        if case .billingManager = caller.kind { return .makeMembership(role: "billing_manager") }
        guard caller.isOrganizationMember else { return caller.makeAccessDeniedResponse() }
        return .makeMembership(role: caller.isOwner ? "admin" : "member")
    }

    func writeTeam(_ team: FakeTeam, to json: inout JSONWriter) {
        func writeSummary(of team: FakeTeam, to json: inout JSONWriter) {
            json.writeField("name", team.slug)
            json.writeField("id", team.id)
            json.writeField("node_id", team.nodeID)
            json.writeField("slug", team.slug)
            json.writeField("privacy", team.isSecret ? "secret" : "closed")
        }
        writeSummary(of: team, to: &json)
        json.writeObject("parent", of: team.parentID.flatMap(serverState.findTeam(id:))) {
            writeSummary(of: $1, to: &$0)
        }
    }

    /// Lists the organization's members. The `role` parameter is ignored for a non-member, so that the response does
    /// not reveal the owners.
    private func listMembers(canonicalPath: String) -> HTTPResponse {
        guard caller.isOrganizationMember else {
            return makeAccountListResponse(serverState.listMemberIDs(of: .publicMembers), canonicalPath: canonicalPath)
        }
        return makeAccountListResponse(
            filterMembers(of: .members, rolesByParameter: ["admin": .owner, "member": .member]),
            canonicalPath: canonicalPath)
    }

    private func routeTeam(_ team: FakeTeam, of organization: FakeAccount, subpath path: [String]) -> HTTPResponse {
        let memberList = FakeList.team(team.slug)
        switch (path.first, path.count) {
        case (nil, _):
            return .makeJSONObject {
                writeTeam(team, to: &$0)
                $0.writeField("members_count", serverState.listMemberIDs(of: memberList).count)
                $0.writeObject("organization") { serializer.writeSimpleUser(organization, to: &$0) }
            }
        case ("members", 1) where team.servesMembers:
            let ids = filterMembers(of: memberList, rolesByParameter: ["maintainer": .maintainer, "member": .member])
            return makeAccountListResponse(
                ids, canonicalPath: "/organizations/\(organization.id)/team/\(team.id)/members")
        case ("memberships", 2):
            let role = serverState.findAccount(login: path[1]).flatMap { serverState.roles(in: memberList)[$0.id] }
            return role.map { .makeMembership(role: $0.name) } ?? .notFound
        default: return .notFound
        }
    }

    /// Returns the members of `list` whose role matches the request's `role` parameter, or all members if the parameter
    /// is not in `rolesByParameter`.
    private func filterMembers(of list: FakeList, rolesByParameter: [String?: FakeRole]) -> [Int] {
        rolesByParameter[request.query["role"]].map { serverState.listMemberIDs(of: list, as: $0) }
            ?? serverState.listMemberIDs(of: list)
    }
}

extension HTTPResponse {
    fileprivate static func makeMembership(role: String) -> HTTPResponse {
        makeJSONObject {
            $0.writeField("state", "active")
            $0.writeField("role", role)
        }
    }
}
