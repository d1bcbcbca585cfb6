import Concurrency
import Model
import Queries
import Store
import SyncEngine

/// The work that a foreground sync did, and the state of the cache after it.
package struct SyncSummary: Sendable {
    package let report: SyncReport
    package let groups: [ListGroup]
    package let accountCount: Int
    /// Whether the cache tracks the default source, because the user has named no other.
    package let tracksDefaultSource: Bool
}

/// The use cases that contact GitHub. Initialization creates the cache if it does not exist.
@SyncActor package final class SyncService {
    let syncer: Syncer
    private let onEvent: @SyncActor (SyncEvent) -> Void

    package init(
        cache: CacheConfiguration, settings: SyncSettings, onEvent: @escaping @SyncActor (SyncEvent) -> Void
    ) throws {
        self.onEvent = onEvent
        syncer = Syncer(
            cache: try CacheFile.openForWriting(cache), settings: settings, clock: SystemClock(), onEvent: onEvent)
    }

    package var hasToken: Bool { syncer.settings.credential != nil }

    /// Syncs `sources`, or every tracked source if it is empty, and stores any problem for `status`.
    /// `onSynced` is called after the sync and before `hook` receives the changes.
    package func sync(
        _ sources: [Source], waitsForQuota: Bool, hook: ChangeHook?, onSynced: (SyncSummary) -> Void
    ) async throws -> (summary: SyncSummary, hookFailure: HookFailure?) {
        let cache = syncer.cache
        try hook?.register(in: cache)
        let summary = try makeSummary(try await runSync(sources, waitsForQuota: waitsForQuota))
        onSynced(summary)
        if let problem = summary.report.problem { try storeProblem(problem) }
        let hookFailure = try await hook?.deliverChanges(
            from: cache, hiding: syncer.settings.credential, onEvent: onEvent)
        return (summary, hookFailure)
    }

    /// Returns a daemon for the cache. `makeSettings` is called before each pass.
    /// `onPassEnded` returns the status text for the service manager.
    package static func makeDaemon(
        cache: CacheConfiguration, sources: [Source], interval: Duration, hook: ChangeHook?,
        environment: [String: String],
        makeSettings: @escaping @SyncActor () -> SyncSettings, onEvent: @escaping @SyncActor (SyncEvent) -> Void,
        onPassEnded: @escaping @SyncActor (PassOutcome) -> String
    ) -> Daemon {
        let callbacks = Daemon.Callbacks(
            openCache: { try CacheFile.openForWriting(cache) }, makeSettings: makeSettings, onEvent: onEvent,
            onPassEnded: onPassEnded)
        return Daemon(
            sources: sources, interval: interval, hook: hook, callbacks: callbacks, clock: SystemClock(),
            notifier: SystemdNotifier(environment: environment))
    }

    /// Runs the sync, and stores any error before it is thrown, so that `status` reports a sync that could not run.
    private func runSync(_ sources: [Source], waitsForQuota: Bool) async throws -> SyncReport {
        do {
            return try await syncer.sync(sources, waitsForQuota: waitsForQuota)
        } catch  where !Task.isCancelled {
            var problem = SyncProblem()
            problem.recordError(error)
            // The original error takes precedence over a failure to store it, such as a full disk.
            try? storeProblem(problem)
            throw error
        }
    }

    private func storeProblem(_ problem: SyncProblem) throws {
        try syncer.cache.write { try $0.setJSON(for: .syncProblem, to: problem) }
        try syncer.cache.checkpointWALUnlessSyncing()
    }

    private func makeSummary(_ report: SyncReport) throws -> SyncSummary {
        try syncer.cache.read { reader in
            SyncSummary(
                report: report, groups: try QueryService(reader, at: .now).loadListGroups(),
                accountCount: try reader.countListedAccounts(),
                tracksDefaultSource: try reader.fetchLists().contains { $0.origin == .builtInDefault })
        }
    }
}
