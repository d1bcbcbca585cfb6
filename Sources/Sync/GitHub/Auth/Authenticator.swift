import Concurrency
import HTTP
import Model

/// The current token of an `API`, what is known about it, and its renewal after a 401 response.
@SyncActor package final class Authenticator {
    /// Whether the current task is checking a renewed token. Its requests neither wait for a renewal nor start one.
    @TaskLocal static var isVerifyingRenewal: Bool = false

    package private(set) var credential: Credential?
    /// Nil for anonymous access, and until `API.identifyCredential(cached:)` returns.
    package internal(set) var identity: CredentialIdentity?
    /// The sorted scopes that responses have reported for the current token. Nil if none had the header.
    package private(set) var scopes: [String]?
    /// The expiry that responses have reported for the current token. Nil if none had the header.
    package private(set) var expiresAt: Timestamp?
    /// The number of renewals. A request that was sent before a renewal is retried without starting another.
    private(set) var renewalCount: Int = 0
    private(set) var isRenewing: Bool = false

    private let provider: TokenProvider?
    private let renewalSemaphore = AsyncSemaphore(permitCount: 1)
    /// Whether the current token was renewed and no request of the sync has succeeded with it yet.
    private var isRenewalUnproven = false
    /// The error that every further request throws, because no usable token is left.
    private var stopError: (any Error)?

    init(credential: Credential?, provider: TokenProvider?) {
        self.credential = credential
        self.provider = provider
    }

    /// Throws if the token was rejected or its renewal failed.
    func checkUsable() throws { if let stopError { throw stopError } }

    /// Stops all further requests, because repeated 401 responses lock the user out of GitHub.
    func rejectToken() { stopError = stopError ?? credential.map { StopReason.tokenRejected(origin: $0.origin) } }

    /// Records the headers of a response to a request that was sent with the current token.
    /// - Throws: `StopReason.credentialChanged` if the token's scopes were edited since it was identified.
    func recordResponse(_ response: Response) throws {
        guard let credential, response.statusCode != 401, response.statusCode < 500 else { return }
        if !Self.isVerifyingRenewal { isRenewalUnproven = false }
        scopes = response.oauthScopes ?? scopes
        expiresAt = response.tokenExpiry ?? expiresAt
        guard let scopes, identity?.tokenDigest == credential.digest, identity?.scopes ?? scopes != scopes else {
            return
        }
        identity?.scopes = scopes
        stopError = stopError ?? StopReason.credentialChanged(origin: credential.origin)
        try checkUsable()
    }

    /// Suspends until the renewal that is in progress has finished.
    func waitForRenewal() async throws { try await renewalSemaphore.withPermit {} }

    /// Handles a 401 response to a request that was sent when `renewalCount` was `requestRenewalCount`. Concurrent
    /// requests share one renewal. `verify` checks a new token before any other request may use it.
    func renewToken(after requestRenewalCount: Int, verify: @SyncActor () async throws -> Void) async throws {
        guard !Self.isVerifyingRenewal, let provider, credential?.isRenewable == true else { return }
        try await renewalSemaphore.withPermit {
            guard renewalCount == requestRenewalCount, !isRenewalUnproven, stopError == nil else { return }
            isRenewing = true
            defer { isRenewing = false }
            do {
                try await replaceCredential(using: provider, verify: verify)
            } catch {
                stopError = stopError ?? error
                throw error
            }
        }
    }

    private func replaceCredential(using provider: TokenProvider, verify: @SyncActor () async throws -> Void)
        async throws
    {
        guard let newCredential = try await provider.findCredential() else { return rejectToken() }
        renewalCount += 1
        isRenewalUnproven = true
        guard newCredential.token != credential?.token else { return }
        credential = newCredential
        scopes = nil
        expiresAt = nil
        try await Self.$isVerifyingRenewal.withValue(true) { try await verify() }
    }
}
