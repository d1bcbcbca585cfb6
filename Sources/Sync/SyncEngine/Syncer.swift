import Concurrency
import GitHub
import Model
import Posix
import Store

/// The entry point for syncing. It manages what surrounds a `Pass`: tracked sources, the sync lock, resuming, and the
/// default source.
@SyncActor package final class Syncer {
    /// The limits that apply to a daemon pass but not to a foreground sync.
    struct BackgroundLimits {
        /// The fraction of each quota to leave for the user's other tools.
        var reserveFraction: Double = 0
        var maxRefreshCount: Int?
    }

    /// Lists and profiles checked at or after these times are not fetched again.
    private struct ResumePoint {
        var listCutoff: Timestamp?
        var profileCutoff: Timestamp?
    }

    /// A pass is restarted at most this many times because the renewed token has another identity.
    private static let maxRestartCount = 2

    package let cache: CacheFile
    /// The settings, with the most recent token.
    package private(set) var settings: SyncSettings
    /// Whether the token must be fetched before the next session: initially, and after a wait.
    private var needsCredential = true
    private let clock: any WallClock
    private let onEvent: @SyncActor (SyncEvent) -> Void

    package init(
        cache: CacheFile, settings: SyncSettings, clock: any WallClock,
        onEvent: @escaping @SyncActor (SyncEvent) -> Void
    ) {
        self.cache = cache
        self.settings = settings
        self.clock = clock
        self.onEvent = onEvent
    }

    /// Tracks and syncs `sources`, or syncs all tracked sources if `sources` is empty.
    package func sync(_ sources: [Source], waitsForQuota: Bool) async throws -> SyncReport {
        var report = SyncReport()
        // The start time is fixed for the whole run, so that items already checked are not due again after a wait for
        // quota.
        var startTime: Timestamp?
        while true {
            report.stopReason = try await withSession(for: sources) { session in
                let (plan, resumePoint) = try cache.write { writer in
                    let resumePoint =
                        try startTime.map { ResumePoint(listCutoff: $0, profileCutoff: $0) }
                        ?? findResumePoint(writer.reader, credentialKey: session.api.credentialKey)
                    startTime = resumePoint.listCutoff ?? clock.now
                    try writer.setTimestamp(for: .unfinishedPassStartedAt, to: startTime)
                    try writer.setText(for: .unfinishedPassCredentialKey, to: session.api.credentialKey)
                    let namedPlan = try trackSources(sources, origin: .user, with: writer)
                    return (sources.isEmpty ? try makeFullPlan(with: writer) : namedPlan, resumePoint)
                }
                report = try await runPass(plan, in: session, resuming: resumePoint, adding: report)
                return report.stopReason
            }
            guard waitsForQuota, let stopReason = report.stopReason, let retryAt = stopReason.retryAt else {
                return report
            }
            onEvent(.waitingForQuota(stopReason))
            try await clock.sleep(until: retryAt)
            needsCredential = true
        }
    }

    /// Syncs all tracked sources. `sources` are tracked only once per daemon run and cache file, so that `untrack`
    /// stays in effect while the daemon runs.
    func syncInBackground(_ sources: [Source], daemonStart: Timestamp, limits: BackgroundLimits) async throws
        -> SyncReport
    {
        var report = SyncReport()
        report.stopReason = try await withSession(for: [], reserveFraction: limits.reserveFraction) { session in
            var plan = try cache.write { writer in
                if try writer.reader.fetchTimestamp(for: .daemonStartedAt) != daemonStart {
                    _ = try trackSources(sources, origin: .daemonSettings, with: writer)
                    try writer.setTimestamp(for: .daemonStartedAt, to: daemonStart)
                }
                return try makeFullPlan(with: writer)
            }
            plan.maxRefreshCount = limits.maxRefreshCount
            report = try await runPass(plan, in: session, resuming: ResumePoint(), adding: report)
            return report.stopReason
        }
        return report
    }

    /// Resolves `logins` and `ids` to their current accounts, and lists the teams of `organizations`. The results are
    /// not cached.
    package func lookUpHandles(logins: [String], ids: [Int], teamsOf organizations: [String]) async throws -> (
        lookup: HandleLookupResult, stopReason: StopReason?
    ) {
        var lookupResult = HandleLookupResult()
        let stopReason = try await withSession(for: []) { session in
            let handleLookup = HandleLookup(api: session.api, usesGraphQL: settings.canUseGraphQL, onEvent: onEvent)
            defer { lookupResult = handleLookup.lookupResult }
            return try await handleLookup.run(logins: logins, ids: ids, organizations: organizations)
        }
        return (lookupResult, stopReason)
    }

    /// Acquires the sync lock, waiting while another process syncs or erases.
    private func acquireSyncLock() async throws -> FileLock {
        for attempt in 0... {
            if let lock = try CacheLock.syncing.tryAcquire(on: cache.path) { return lock }
            // A reader holds the lock briefly to checkpoint the WAL, so the first failed attempt is not reported.
            if attempt == 1 {
                onEvent(.waitingForOtherSync)
                needsCredential = true
            }
            try await SerialTaskExecutor.sleep(for: .milliseconds(100))
        }
        throw CancellationError()
    }

    /// Fetches the token if necessary, and throws if `sources` cannot be synced with it.
    private func prepareCredential(for sources: [Source]) async throws {
        if needsCredential, let provider = settings.tokenProvider {
            settings.credential = try await provider.findCredential()
        }
        needsCredential = false
        try cache.read { try SyncSession.checkPreconditions(sources, settings: settings, reader: $0, at: clock.now) }
    }

    /// Runs `work` under the sync lock, and runs it again if a renewed token has another identity. The WAL is always
    /// checkpointed afterwards, so that the database file alone contains the whole cache.
    private func withSession(
        for sources: [Source], reserveFraction: Double = 0, _ work: (SyncSession) async throws -> StopReason?
    ) async throws -> StopReason? {
        try await prepareCredential(for: sources)
        let lock = try await acquireSyncLock()
        // A failed checkpoint loses nothing, because the committed data remains in the WAL.
        defer { withExtendedLifetime(lock) { _ = try? cache.checkpointWAL() } }
        if needsCredential { try await prepareCredential(for: sources) }
        var restartCount = 0
        while true {
            let session = try SyncSession(
                cache: cache, settings: settings, clock: clock, reserveFraction: reserveFraction, onEvent: onEvent)
            let stopReason = try await session.run { try await work(session) }
            settings.credential = session.api.credential
            guard case .credentialChanged = stopReason, restartCount < Self.maxRestartCount else { return stopReason }
            restartCount += 1
        }
    }

    /// Returns the resume point of an interrupted pass. Work that is more than an hour old is repeated.
    private func findResumePoint(_ reader: Reader, credentialKey: String?) throws -> ResumePoint {
        let now = clock.now
        guard let passStart = try reader.fetchTimestamp(for: .unfinishedPassStartedAt), passStart <= now else {
            return ResumePoint()
        }
        let resumeTime = max(passStart, now - .hours(1))
        let previousKey = try reader.fetchText(for: .unfinishedPassCredentialKey)
        // A different token may see different members, and switching from anonymous access to a token adds profile
        // fields.
        let isFirstToken = previousKey == nil && credentialKey != nil
        return ResumePoint(
            listCutoff: previousKey == credentialKey ? resumeTime : nil,
            profileCutoff: isFirstToken ? nil : resumeTime)
    }

    private func trackSources(_ sources: [Source], origin: TrackedList.Origin, with writer: Writer) throws -> Pass.Plan
    {
        var subscriptionIDs: Set<Int> = []
        var listIDs: Set<Int> = []
        for source in sources {
            if source.isPattern || source.isCurrentUser {
                subscriptionIDs.insert(try writer.addSubscription(for: source, origin: origin))
            } else if settings.acceptsDepartures, let list = try writer.reader.findList(named: source) {
                // Accepting departures for a list that a pattern found must not make it a list tracked by name.
                listIDs.insert(list.id)
            } else {
                let usesCurrentHolder = origin == .user && source.kind == .user
                listIDs.insert(try writer.trackSource(source, origin: origin, ignoresFormerNames: usesCurrentHolder))
            }
        }
        return Pass.Plan(
            subscriptions: try writer.reader.fetchSubscriptions().filter { subscriptionIDs.contains($0.id) },
            lists: try writer.reader.fetchLists().filter { listIDs.contains($0.id) }, isExplicitlyNamed: true)
    }

    /// Returns a plan for all tracked sources, or for the default source if nothing else is tracked.
    private func makeFullPlan(with writer: Writer) throws -> Pass.Plan {
        let subscriptions = try writer.reader.fetchSubscriptions()
        let userLists = try writer.reader.fetchLists(includingRetired: true).filter { $0.origin != .builtInDefault }
        guard subscriptions.isEmpty && userLists.isEmpty else {
            return Pass.Plan(subscriptions: subscriptions, lists: userLists.filter { $0.retiredAt == nil })
        }
        try writer.trackSource(.builtInDefault, origin: .builtInDefault)
        return Pass.Plan(subscriptions: [], lists: try writer.reader.fetchLists())
    }

    /// Runs one pass, and returns `earlierReport` with the results of that pass added.
    private func runPass(
        _ plan: Pass.Plan, in session: SyncSession, resuming resumePoint: ResumePoint, adding earlierReport: SyncReport
    ) async throws -> SyncReport {
        var plan = plan
        plan.resumedFrom = resumePoint.listCutoff
        let passStart = clock.now
        let lastChangeID = try cache.read { try $0.fetchLastSequenceNumber() }
        let cutoff = min(passStart - settings.effectiveMaxAge, resumePoint.profileCutoff ?? passStart)
        var report = earlierReport
        report.listFailures = []
        report.lastChangeIDBeforeSync = earlierReport.lastChangeIDBeforeSync ?? lastChangeID
        let recorder = ReportRecorder(addingTo: report)
        try await Pass(plan, cutoff: cutoff, environment: PassEnvironment(session), recorder: recorder).run()

        report = recorder.report
        report.spentQuota.merge(session.api.spentQuota, uniquingKeysWith: +)
        report.quotas = session.api.rateLimiter.quotas
        try cache.write { writer in
            report.changeCounts.merge(try writer.reader.countChangesByKind(after: lastChangeID), uniquingKeysWith: +)
            if report.stopReason == nil { try writer.setText(for: .unfinishedPassStartedAt, to: nil) }
            if report.isComplete { try writer.setText(for: .syncProblem, to: nil) }
            try dropDefaultSource(with: writer)
        }
        return report
    }

    /// Erases the default source once another source has been synced.
    private func dropDefaultSource(with writer: Writer) throws {
        let lists = try writer.reader.fetchLists()
        guard let defaultList = lists.first(where: { $0.origin == .builtInDefault }),
            lists.contains(where: { $0.origin != .builtInDefault && ($0.syncedAt != nil || $0.memberCount > 0) })
        else { return }
        try writer.eraseList(defaultList.id)
        onEvent(.notice(.droppedDefaultSource(defaultList.source)))
    }
}
