import HTTP
import Model

extension API {
    /// The `CredentialIdentity.key` of the token, which a rotation does not change. Nil for anonymous access.
    package var credentialKey: String? { authenticator.identity?.key ?? credential?.digest }

    /// Determines `authenticator.identity`. This takes one request, unless `cached` describes the current token or the
    /// token is an installation token.
    package func identifyCredential(cached: CredentialIdentity? = nil) async throws {
        guard let credential else { return }
        if let cached, cached.tokenDigest == credential.digest, cached.viewer != .unknown {
            authenticator.identity = cached
        } else {
            authenticator.identity = try await fetchIdentity()
        }
    }

    /// Throws `StopReason.credentialChanged` unless the renewed token has the same viewer, scopes and visibility as its
    /// predecessor. Otherwise one list could be assembled from the pages that two different viewers see.
    func verifyRenewedCredential() async throws {
        guard let previousIdentity = authenticator.identity, let credential else { return }
        guard let identity = try await fetchIdentity() else { return }
        var isEquivalent = identity.key == previousIdentity.key
        if isEquivalent && !identity.determinesPermissions { isEquivalent = try await hasUnchangedVisibility() }
        guard isEquivalent else { throw StopReason.credentialChanged(origin: credential.origin) }
        authenticator.identity = identity
    }

    private func hasUnchangedVisibility() async throws -> Bool {
        for (organization, visibility) in visibilityByOrganization {
            visibilityByOrganization[organization] = nil
            do {
                guard try await fetchVisibility(of: organization) == visibility else { return false }
            } catch is RequestFailure {
                // The pass that starts after a change of credential repeats the request, and reports its failure.
                return false
            }
        }
        return true
    }

    private func fetchIdentity() async throws -> CredentialIdentity? {
        let viewer = credential?.kind == .installation ? .installation : try await fetchViewer()
        // The request may have renewed the token, so `credential` is read again.
        return credential.map {
            CredentialIdentity(tokenDigest: $0.digest, viewer: viewer, scopes: authenticator.scopes)
        }
    }

    /// Returns `.unknown` if the request fails or the REST quota is exhausted. The sync can still proceed, and its own
    /// requests report an outage or a rate limit.
    private func fetchViewer() async throws -> CredentialIdentity.Viewer {
        struct Body: Decodable { let id: Int }
        do {
            return try await send(Call(url: endpoint.makeURL("user"))) { response, _ in
                .user(id: try response.decode(Body.self).id)
            }
        } catch is RequestFailure {
            return .unknown
        } catch StopReason.quotaExhausted {
            return .unknown
        }
    }
}
