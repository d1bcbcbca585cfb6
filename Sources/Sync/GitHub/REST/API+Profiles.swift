import HTTP
import Model

extension API {
    /// Fetches the profile of the account `id`. Returns `.notModified` if the profile still matches `etag`.
    package func fetchProfile(id: Int, etag: String? = nil) async throws -> ProfileFetchResult {
        try await fetchProfile(at: "user/\(id)", etag: etag) { $0.id == id }
    }

    /// Fetches the profile of the current holder of `login`, or of the token's owner if `login` is `@me`.
    package func fetchProfile(login: String, etag: String? = nil) async throws -> ProfileFetchResult {
        try await fetchProfile(at: SourceTraits.TargetKind.account.path(named: login), etag: etag) { _ in true }
    }

    private func fetchProfile(at path: String, etag: String?, isExpected: (AccountIdentity) -> Bool) async throws
        -> ProfileFetchResult
    {
        do {
            return try await send(Call(url: endpoint.makeURL(path), etag: etag)) { response, _ in
                guard response.statusCode != 304 else { return .notModified }
                var fetchedProfile = try response.decode(RESTProfile.self).fetchedProfile
                guard isExpected(fetchedProfile.identity) else {
                    throw RetryReason.transientFailure(.mismatchedResponse)
                }
                fetchedProfile.etag = response.etag
                return .found(fetchedProfile)
            }
        } catch RequestFailure.errorResponse(statusCode: 404, message: "Not Found") {
            return .notFound
        }
    }

    /// Fetches an avatar through the Enterprise Server API. In private mode, the server's avatar host rejects tokens.
    package func fetchEnterpriseAvatar(id: Int, etag: String?) async throws -> AvatarFetchResult {
        let url = endpoint.makeURL("enterprise/avatars/u/\(id)", [("s", String(AvatarClient.sizeInPixels))])
        do {
            return try await send(Call(url: url, accept: "image/*", etag: etag)) { response, _ in
                response.statusCode == 304 ? .notModified : .image(response.body, etag: response.etag)
            }
        } catch let failure as RequestFailure where failure.isPermanent {
            return .unavailable(.notFound)
        }
    }
}
