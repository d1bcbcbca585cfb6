import Concurrency
import GitHub
import Model
import Store

/// The connection between a cache and its GitHub server, used while the sync lock is held. It enforces the token rules
/// and verifies the server's identity.
@SyncActor struct SyncSession {
    /// A rejected token is not used again for this long, because repeated 401 responses lock the user out of GitHub,
    /// even with a valid token.
    private static let rejectedTokenCooldown = Duration.hours(1)
    private static let sampleAccountCount = 5

    let cache: CacheFile
    let settings: SyncSettings
    let network: NetworkSession
    let api: API
    let onEvent: @SyncActor (SyncEvent) -> Void

    /// `reserveFraction` is the fraction of each quota to leave for the user's other tools.
    init(
        cache: CacheFile, settings: SyncSettings, clock: any WallClock, reserveFraction: Double,
        onEvent: @escaping @SyncActor (SyncEvent) -> Void
    ) throws {
        self.cache = cache
        self.settings = settings
        self.onEvent = onEvent
        network = try NetworkSession(configuration: settings.httpConfiguration, clock: clock) { onEvent(.request($0)) }
        let rateLimiter = try cache.read { try $0.fetchJSON(for: .rateLimiterState) } ?? RateLimiter()
        api = API(
            endpoint: settings.endpoint, credential: settings.credential, rateLimiter: rateLimiter,
            reserveFraction: reserveFraction,
            network: network, tokenProvider: settings.tokenProvider)
    }

    /// Throws if the token is missing, malformed, unsafe to send or recently rejected, so that `sources` cannot be
    /// synced.
    static func checkPreconditions(_ sources: [Source], settings: SyncSettings, reader: Reader, at now: Timestamp)
        throws
    {
        guard let credential = settings.credential else {
            if try !settings.isAnonymous && reader.fetchText(for: .wasTokenUsed) != nil {
                throw SyncPreconditionError.tokenNoLongerAvailable
            }
            for source in sources where source.isCurrentUser || source.kind.traits.needsToken {
                if try reader.findList(named: source) == nil { throw SyncPreconditionError.tokenRequired(source) }
            }
            return
        }
        try settings.validateCredential()
        guard !settings.retriesRejectedToken, try reader.fetchText(for: .rejectedTokenDigest) == credential.digest,
            let rejectedAt = try reader.fetchTimestamp(for: .tokenRejectedAt), rejectedAt <= now,
            now - rejectedAt < rejectedTokenCooldown
        else { return }
        throw StopReason.tokenRejected(origin: credential.origin)
    }

    /// Verifies the server, identifies the token, runs `work`, and stores the token and rate limit state. Returns the reason why the work
    /// stopped early, if any.
    func run(_ work: () async throws -> StopReason?) async throws -> StopReason? {
        var stopReason: StopReason?
        do {
            try await verifyServerIdentity()
            try await identifyCredential()
            stopReason = try await work()
        } catch let reason as StopReason {
            stopReason = reason
        }
        if stopReason == nil, !api.hasReceivedResponse, let reason = api.lastFailure {
            stopReason = .unreachable(host: settings.endpoint.apiHost, failure: .retriesExhausted(reason))
        }
        try cache.write { writer in
            // A renewal or a response may have updated the identity.
            if let identity = api.authenticator.identity { try writer.saveCredentialIdentity(identity) }
            try api.saveState(with: writer)
            if case .tokenRejected = stopReason {
                try writer.setText(for: .rejectedTokenDigest, to: api.credential?.digest)
                try writer.setTimestamp(for: .tokenRejectedAt, to: network.clock.now)
            } else if try api.hasReceivedResponse
                && writer.reader.fetchText(for: .rejectedTokenDigest) == api.credential?.digest
            {
                try writer.setText(for: .rejectedTokenDigest, to: nil)
            }
        }
        try reportTokenExpiry()
        return stopReason
    }

    private func identifyCredential() async throws {
        try await api.identifyCredential(cached: cache.read { try $0.fetchJSON(for: .credentialIdentity) })
        try cache.write { try $0.saveCredentialIdentity(api.authenticator.identity) }
    }

    /// The stored expiry is used, because a 304 response may omit the header.
    private func reportTokenExpiry() throws {
        guard let credential = api.credential, api.hasReceivedResponse, api.authenticator.identity != nil,
            let expiresAt = try cache.read({ try $0.fetchTimestamp(for: .tokenExpiresAt) }),
            TokenExpiry.needsWarning(expiresAt: expiresAt, at: network.clock.now)
        else { return }
        onEvent(.tokenExpiring(origin: credential.origin, expiresAt: expiresAt))
    }

    /// If the API URL has changed, verifies that it serves the same accounts. Every GitHub server numbers its accounts
    /// from 1, so syncing with another server would mix up unrelated accounts.
    private func verifyServerIdentity() async throws {
        let endpoint = settings.endpoint
        let (cachedURL, cachedHost) = try cache.read {
            (try $0.fetchText(for: .apiRootURL), try $0.fetchText(for: .host))
        }
        guard cachedURL != endpoint.rootURLString else { return }
        let sampleAccounts = try cache.read { try $0.sampleAccountsForServerCheck(limit: Self.sampleAccountCount) }
        guard try await sampleAccounts.isEmpty ? true : serverHasSameAccounts(sampleAccounts) else {
            throw SyncPreconditionError.serverMismatch(
                cached: cachedURL ?? cachedHost, requested: endpoint.rootURLString)
        }
        try cache.write { writer in
            try writer.setText(for: .apiRootURL, to: endpoint.rootURLString)
            try writer.setText(for: .host, to: endpoint.host)
        }
    }

    /// Compares the server with the cached accounts by creation date, or by login if no date is cached.
    private func serverHasSameAccounts(_ sampleAccounts: [Account]) async throws -> Bool {
        for cachedAccount in sampleAccounts {
            let fetchResult: ProfileFetchResult
            do {
                fetchResult = try await api.fetchProfile(id: cachedAccount.id)
            } catch let failure as RequestFailure {
                throw StopReason.unreachable(host: settings.endpoint.apiHost, failure: failure)
            }
            guard case .found(let fetchedProfile) = fetchResult else { continue }
            if let createdAt = cachedAccount.profile.createdAt { return createdAt == fetchedProfile.profile.createdAt }
            if cachedAccount.login == fetchedProfile.identity.login { return true }
        }
        return false
    }
}

extension API {
    /// Stores the state that the next run needs: the rate limits, whether a token was used, and its expiry.
    func saveState(with writer: Writer) throws {
        try writer.setJSON(for: .rateLimiterState, to: rateLimiter)
        guard hasReceivedResponse else { return }
        try writer.setText(for: .wasTokenUsed, to: credential.map { _ in "yes" })
        if credential?.isRenewable == true {
            try writer.setTimestamp(for: .tokenExpiresAt, to: nil)
        } else if let expiresAt = authenticator.expiresAt {
            try writer.setTimestamp(for: .tokenExpiresAt, to: expiresAt)
        }
    }
}
