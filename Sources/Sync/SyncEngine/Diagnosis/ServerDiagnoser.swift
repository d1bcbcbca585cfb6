import Concurrency
import GitHub
import Model

/// Requests a sample of each tracked source, and probes the assumptions. It never opens a cache.
@SyncActor package final class ServerDiagnoser {
    /// Limits the requests for a cache with many sources.
    private static let maxSourceCount = 25

    private var settings: SyncSettings
    private let clock: any WallClock
    private var diagnosis = ServerDiagnosis()

    package init(settings: SyncSettings, clock: any WallClock) {
        self.settings = settings
        self.clock = clock
    }

    /// Returns what was learned before the end or before the first error that prevents further requests.
    package func diagnoseServer(lists: [TrackedList], patterns: [Subscription]) async -> ServerDiagnosis {
        do {
            if let provider = settings.tokenProvider { settings.credential = try await provider.findCredential() }
            diagnosis.token = settings.credential.map {
                ServerDiagnosis.Token(origin: $0.origin, kind: $0.kind, isRenewable: $0.isRenewable)
            }
            try settings.validateCredential()
            try await sendRequests(lists: lists, patterns: patterns)
        } catch {
            diagnosis.error = error
        }
        return diagnosis
    }

    private func sendRequests(lists: [TrackedList], patterns: [Subscription]) async throws {
        let network = try NetworkSession(
            configuration: settings.httpConfiguration, clock: clock, onRequestCompleted: nil)
        let api = API(
            endpoint: settings.endpoint, credential: settings.credential, rateLimiter: RateLimiter(),
            reserveFraction: 0,
            network: network, tokenProvider: settings.tokenProvider)
        defer { recordResponseHeaders(of: api) }
        try await api.identifyCredential()
        let samples = try await probeSources(lists: lists, patterns: patterns, with: api)
        let prober = try await AssumptionProber(
            api: api, network: network, trackedSamples: samples, usesGraphQL: settings.canUseGraphQL)
        for assumption in Assumption.allCases { diagnosis.outcomes[assumption] = try await prober.probe(assumption) }
    }

    /// Records the access to each source, and returns the first page of each list that could be read.
    private func probeSources(lists: [TrackedList], patterns: [Subscription], with api: API) async throws
        -> [ListSample]
    {
        let namedLists = lists.filter { $0.origin != nil }
        diagnosis.skippedSourceCount = namedLists.count + patterns.count
        func recordAccess(_ access: SourceAccess) {
            diagnosis.sources.append(access)
            diagnosis.skippedSourceCount -= 1
        }
        var samples: [ListSample?] = []
        for pattern in patterns.prefix(Self.maxSourceCount) {
            recordAccess(try await api.probeAccess(to: pattern))
            // The pattern's smallest list that is not empty is the most likely to fit on one page.
            let candidates = lists.filter { $0.parentPattern == pattern.source && $0.memberCount > 0 }
            guard let list = candidates.min(by: { $0.memberCount < $1.memberCount }) else { continue }
            samples.append(try await api.probeAccess(to: list).sample)
        }
        // Single accounts come last, because a cache can track hundreds of them.
        let orderedLists = namedLists.filter { $0.source.kind != .user } + namedLists.filter { $0.source.kind == .user }
        for list in orderedLists.prefix(Self.maxSourceCount - diagnosis.sources.count) {
            let (access, sample) = try await api.probeAccess(to: list)
            recordAccess(access)
            samples.append(sample)
        }
        return samples.compactMap(\.self)
    }

    private func recordResponseHeaders(of api: API) {
        diagnosis.hasReceivedResponse = api.hasReceivedResponse
        diagnosis.clockOffset = api.clockOffset
        diagnosis.quotas = api.rateLimiter.quotas
        diagnosis.token?.scopes = api.authenticator.scopes
        diagnosis.token?.expiresAt = api.authenticator.expiresAt
    }
}
