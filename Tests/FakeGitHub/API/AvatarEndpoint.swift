/// Serves avatars from the avatar host and from the GitHub Enterprise API. The requested image size is ignored.
struct AvatarEndpoint {
    static let enterprisePathPrefix = "/enterprise/avatars/u/"

    let request: FakeRequest
    let serverState: FakeServerState
    let options: FakeOptions

    /// Returns `token=<expiration timestamp>&` if avatar URLs are signed, and an empty string otherwise.
    static func makeTokenParameter(_ options: FakeOptions) -> String {
        options.avatarTokenLifetimeSeconds.map { "token=\(Int(options.serverTime + $0))&" } ?? ""
    }

    func respondAsAvatarHost() -> HTTPResponse {
        if options.isPrivateMode { return .makeHTML(200, "<title>Sign in to your account</title>") }
        let expirationTime = request.query["token"].flatMap { Double($0) } ?? 0
        guard options.avatarTokenLifetimeSeconds == nil || options.serverTime < expirationTime else { return .notFound }
        return makeAvatarResponse(pathPrefix: "/u/")
    }

    func respondAsAPI() -> HTTPResponse {
        guard options.isPrivateMode else { return .notFound }
        return request.token == nil
            ? .authenticationRequired : makeAvatarResponse(pathPrefix: Self.enterprisePathPrefix)
    }

    private func makeAvatarResponse(pathPrefix: String) -> HTTPResponse {
        guard request.path.hasPrefix(pathPrefix), let id = Int(request.path.dropFirst(pathPrefix.count)),
            let account = serverState.findAccount(id: id)
        else { return .notFound }
        let headers = ["content-type": "image/\(account.avatar.format)", "cache-control": "max-age=300"]
        return HTTPResponse(status: 200, headers: headers, body: account.avatar.encodedBytes)
            .applyingETag(account.avatarHash, isWeak: false, for: request)
    }
}
