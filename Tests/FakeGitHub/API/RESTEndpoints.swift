/// Routes REST requests and serves the account endpoints.
struct RESTEndpoints {
    let request: FakeRequest
    let serverState: FakeServerState
    let options: FakeOptions
    let serializer: AccountSerializer

    var caller: Caller { Caller(token: request.token, in: serverState) }

    func makeResponse() -> HTTPResponse {
        guard request.method == "GET", !request.path.hasSuffix("/") else { return .notFound }
        if options.isPrivateMode, request.token == nil {
            return .makeError(401, "Must authenticate to access this API.")
        }
        if request.path == "/search/users" { return searchUsers() }
        let path = request.path.split(separator: "/").map(String.init)
        var response = makeBlockedResponse(for: path) ?? routeRequest(path)
        guard response.status == 200 else { return response }
        response.headers["x-oauth-scopes"] = request.token.flatMap { options.tokenScopes[$0] } ?? caller.oauthScopes
        let varyHeaderValues = "\(request.headers["accept"] ?? ""):\(request.headers["authorization"] ?? ""):"
        return response.applyingETag(
            computeDigest(Array(varyHeaderValues.utf8) + response.body), isWeak: true, for: request)
    }

    func isOrganization(_ login: String) -> Bool {
        serverState.findAccount(login: login)?.id == FakeServerState.organizationID
    }

    private func routeRequest(_ path: [String]) -> HTTPResponse {
        guard path.count > 1 else {
            if path == ["users"] { return listAllAccounts() }
            return path == ["user"] ? routeViewer(subpath: []) : .notFound
        }
        let name = path[1]
        let subpath = Array(path.dropFirst(2))
        let isSingleResource = subpath.isEmpty || (subpath.count == 2 && subpath[0] == "team")
        let id = Int(name).flatMap { isSingleResource || options.servesListsByID ? $0 : nil }
        switch path[0] {
        case "users": return routeAccount(serverState.findAccount(login: name), subpath: subpath)
        case "user" where Int(name) == nil: return routeViewer(subpath: [name] + subpath)
        case "user": return routeAccount(id.flatMap(serverState.findAccount(id:)), subpath: subpath)
        case "orgs" where isOrganization(name): return routeOrganization(subpath: subpath)
        case "organizations" where id == FakeServerState.organizationID: return routeOrganization(subpath: subpath)
        case "repositories": return routeRepository(id.flatMap(serverState.findRepository(id:)), subpath: subpath)
        case "repos": return routeRepository(named: subpath.first ?? "", of: name, subpath: Array(subpath.dropFirst()))
        default: return .notFound
        }
    }

    private func routeViewer(subpath path: [String]) -> HTTPResponse {
        guard let id = caller.accountID else {
            return caller.makeAccessDeniedResponse(default: .authenticationRequired)
        }
        if path.count == 3, path.starts(with: ["memberships", "orgs"]) { return getViewerMembership(in: path[2]) }
        return routeAccount(serverState.findAccount(id: id), subpath: path)
    }

    private func routeAccount(_ account: FakeAccount?, subpath path: [String]) -> HTTPResponse {
        guard let account, account.hasProfile else { return .notFound }
        let canonicalPath = (["/user/\(account.id)"] + path).joined(separator: "/")
        func listFollows(_ list: FakeList) -> HTTPResponse {
            makeAccountListResponse(
                account.isPrivate ? [] : serverState.listMemberIDs(of: list), canonicalPath: canonicalPath)
        }
        switch (path.first, path.count) {
        case (nil, _): return .makeJSONObject { serializer.writePublicUser(account, to: &$0) }
        case ("followers", 1): return listFollows(.followers(of: account.id))
        case ("following", 1): return listFollows(.following(of: account.id))
        case ("following", 2):
            guard let targetAccount = serverState.findAccount(login: path[1]), !targetAccount.isPrivate,
                !account.isPrivate
            else {
                return .notFound
            }
            return serverState.isFollowing(followerID: account.id, targetID: targetAccount.id) ? .noContent : .notFound
        case ("repos", 1): return listRepositories(of: account, where: { !$0.isPrivate }, canonicalPath: canonicalPath)
        default: return .notFound
        }
    }

    /// Returns a non-cryptographic hash of `bytes` as 64 hex digits, the length of a SHA-256 digest. `Hasher` is not
    /// used because its seed differs between processes.
    private func computeDigest(_ bytes: [UInt8]) -> String {
        var hash = UInt64(bytes.count)
        (bytes + repeatElement(0, count: 7)).withUnsafeBytes { paddedBytes in
            for offset in stride(from: 0, to: bytes.count, by: 8) {
                var mixer = SeededGenerator(
                    seed: hash ^ paddedBytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
                hash = mixer.next()
            }
        }
        var generator = SeededGenerator(seed: hash)
        return generator.nextHexString(64)
    }
}
