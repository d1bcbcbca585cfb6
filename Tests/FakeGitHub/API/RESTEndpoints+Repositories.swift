extension RESTEndpoints {
    func listRepositories(of owner: FakeAccount, where isListed: (HostedRepository) -> Bool, canonicalPath: String)
        -> HTTPResponse
    {
        let listedRepositories = serverState.repositories.filter { $0.ownerID == owner.id && isListed($0) }
        return makePageResponse(of: listedRepositories.sorted { $0.name < $1.name }, canonicalPath: canonicalPath) {
            json, repository, _ in
            json.writeObject { writeRepository(repository, of: owner, to: &$0) }
        }
    }

    func routeRepository(named name: String, of login: String, subpath path: [String]) -> HTTPResponse {
        guard let owner = serverState.findAccount(login: login) else { return .notFound }
        if let currentRepository = serverState.findRepository(name, of: owner.id) {
            return routeRepository(currentRepository, subpath: path)
        }
        let renamedRepository = serverState.repositories.last {
            $0.ownerID == owner.id && $0.formerNames.contains(name.lowercased())
        }
        guard let renamedRepository, caller.canView(renamedRepository) else { return .notFound }
        let query = request.query.map { "\($0.key)=\(percentEncode($0.value))" }.sorted().joined(separator: "&")
        let redirectURL = ([request.baseURL, "repositories", "\(renamedRepository.id)"] + path).joined(separator: "/")
        return .makeRedirect(301, to: query.isEmpty ? redirectURL : redirectURL + "?" + query)
    }

    func routeRepository(_ repository: HostedRepository?, subpath path: [String]) -> HTTPResponse {
        guard let repository, let owner = serverState.findAccount(id: repository.ownerID) else { return .notFound }
        guard caller.canView(repository) else {
            return caller.accountID == nil ? .notFound : caller.makeAccessDeniedResponse()
        }
        let canonicalPath = (["/repositories/\(repository.id)"] + path).joined(separator: "/")
        switch (path.first, path.count) {
        case (nil, _): return .makeJSONObject { writeRepository(repository, of: owner, to: &$0) }
        case ("contributors", 1): return listContributors(to: repository, canonicalPath: canonicalPath)
        case ("stargazers", 1):
            return caller.hasPermission(.read, in: repository)
                ? listStargazers(of: repository, canonicalPath: canonicalPath) : caller.makeAccessDeniedResponse()
        case ("collaborators", 1) where caller.listsDirectCollaboratorsOnly:
            let list = FakeList.collaborators(on: repository.id)
            let ownerIDs = owner.type == "User" ? [owner.id] : []
            let ids = (ownerIDs + serverState.listDirectMemberIDs(of: list)).sorted()
            return listCollaborators(ids, of: list, canonicalPath: canonicalPath)
        case ("collaborators", 1...2):
            guard caller.hasPermission(.write, in: repository) else {
                return caller.makeAccessDeniedResponse(
                    default: .makeError(403, "Must have push access to view repository collaborators."))
            }
            let list = FakeList.collaborators(on: repository.id)
            guard path.count == 1 else { return checkMembership(of: path[1], in: list) }
            return listCollaborators(serverState.listMemberIDs(of: list), of: list, canonicalPath: canonicalPath)
        case ("teams", 1):
            return caller.hasPermission(.write, in: repository)
                ? listTeams(of: repository, canonicalPath: canonicalPath) : caller.makeAccessDeniedResponse()
        default: return .notFound
        }
    }

    private func writeRepository(_ repository: HostedRepository, of owner: FakeAccount, to json: inout JSONWriter) {
        json.writeField("id", repository.id)
        json.writeField("name", repository.name)
        json.writeField("full_name", "\(owner.login)/\(repository.name)")
        json.writeField("private", repository.isPrivate)
        json.writeObject("owner") { serializer.writeSimpleUser(owner, to: &$0) }
        json.writeField("fork", repository.isFork)
        json.writeField("stargazers_count", serverState.listMemberIDs(of: .stargazers(of: repository.id)).count)
    }

    private func listContributors(to repository: HostedRepository, canonicalPath: String) -> HTTPResponse {
        guard !repository.isTooLarge else {
            return .makeError(
                403,
                "The history or contributor list is too large to list contributors for this repository via the API.")
        }
        let ids = serverState.listMemberIDs(of: .contributors(to: repository.id))
        guard !ids.isEmpty else { return .noContent }
        return makeAccountListResponse(ids, canonicalPath: canonicalPath) { json, account, index in
            serializer.writeSimpleUser(account, to: &json)
            json.writeField("contributions", 1 + 1_400 / (index + 1))
        }
    }

    private func listStargazers(of repository: HostedRepository, canonicalPath: String) -> HTTPResponse {
        guard Page(request).offset < options.maxStargazerCount else {
            return .makeError(
                422, "In order to keep the API fast for everyone, pagination is limited for this resource.")
        }
        let shouldIncludeTimestamps = request.headers["accept"]?.contains("star+json") == true
        let ids = serverState.listMemberIDs(of: .stargazers(of: repository.id)).prefix(options.maxStargazerCount)
        return makeAccountListResponse(Array(ids), canonicalPath: canonicalPath) { json, account, _ in
            guard shouldIncludeTimestamps else { return serializer.writeSimpleUser(account, to: &json) }
            json.writeField(
                "starred_at", serverState.starTimestampsByAccountID[account.id].map(Timestamp.formatISO8601))
            json.writeObject("user") { serializer.writeSimpleUser(account, to: &$0) }
        }
    }

    private func listCollaborators(_ ids: [Int], of collaborators: FakeList, canonicalPath: String) -> HTTPResponse {
        let roles = serverState.roles(in: collaborators)
        return makeAccountListResponse(ids, canonicalPath: canonicalPath) { json, account, _ in
            let role = roles[account.id] ?? .read
            serializer.writeSimpleUser(account, to: &json)
            writePermissions(of: role, to: &json)
            json.writeField("role_name", role.name)
        }
    }

    /// Lists the teams with a direct grant on `repository`. Child teams that only inherit access are omitted.
    private func listTeams(of repository: HostedRepository, canonicalPath: String) -> HTTPResponse {
        let grants = caller.visibleTeams.compactMap { team in
            repository.teamGrants[team.id].map { (team: team, role: $0) }
        }
        return makePageResponse(of: grants, canonicalPath: canonicalPath) { json, grant, _ in
            json.writeObject {
                writeTeam(grant.team, to: &$0)
                $0.writeField("permission", grant.role.legacyName)
                writePermissions(of: grant.role, to: &$0)
            }
        }
    }

    private func writePermissions(of role: FakeRole, to json: inout JSONWriter) {
        json.writeObject("permissions") {
            $0.writeField("admin", role >= .admin)
            $0.writeField("maintain", role >= .maintain)
            $0.writeField("push", role >= .write)
            $0.writeField("triage", role >= .triage)
            $0.writeField("pull", role >= .read)
        }
    }
}
