import CGNU
import Concurrency
import GitHub
import Model
import Posix
import Store
import Text

/// Runs sync passes on a schedule, and keeps running when a pass fails.
@SyncActor package final class Daemon {
    /// The callbacks through which the daemon gets its configuration and reports its results.
    package struct Callbacks {
        package var openCache: @SyncActor () throws -> CacheFile
        /// Called before each pass.
        package var makeSettings: @SyncActor () -> SyncSettings
        package var onEvent: @SyncActor (SyncEvent) -> Void
        /// Reports how a pass ended, and returns the status text for the service manager.
        package var onPassEnded: @SyncActor (PassOutcome) -> String

        package init(
            openCache: @escaping @SyncActor () throws -> CacheFile,
            makeSettings: @escaping @SyncActor () -> SyncSettings,
            onEvent: @escaping @SyncActor (SyncEvent) -> Void,
            onPassEnded: @escaping @SyncActor (PassOutcome) -> String
        ) {
            self.openCache = openCache
            self.makeSettings = makeSettings
            self.onEvent = onEvent
            self.onPassEnded = onPassEnded
        }
    }

    /// A pass without network activity for this long has stalled. No request, including its retries, is inactive for
    /// longer, and neither is a token command.
    private static let stallTimeout = Duration.minutes(5)

    /// A pass reports at most this many changes individually.
    private static let maxReportedChanges = 200

    private let callbacks: Callbacks
    private let hook: ChangeHook?
    private let clock: any WallClock
    private let notifier: SystemdNotifier
    private var schedule: Schedule
    private let sources: [Source]
    private let startTime: Timestamp
    private var lock: FileLock?
    private var sleepTask: Task<Void, any Error>?
    private var isPassRequested = false
    private var hasAttemptedSync = false
    private var expiryWarnedAt: Timestamp?
    /// The time at which the pass counts as stalled unless it makes progress. Nil during an intentional wait.
    private var stallDeadline: Timestamp?

    package init(
        sources: [Source], interval: Duration, hook: ChangeHook? = nil, callbacks: Callbacks, clock: any WallClock,
        notifier: SystemdNotifier
    ) {
        self.sources = sources
        startTime = clock.now
        schedule = Schedule(interval: interval)
        self.callbacks = callbacks
        self.hook = hook
        self.clock = clock
        self.notifier = notifier
    }

    /// Runs passes until the current task is cancelled.
    package func run() async throws {
        // Migrating a large cache can take longer than systemd's start timeout.
        notifier.notify("EXTEND_TIMEOUT_USEC=600000000")
        _ = try openAndLockCache()
        let watchdog = SerialTaskExecutor.startTask { try await self.runWatchdog() }
        defer {
            watchdog.cancel()
            notifier.notify("STOPPING=1")
            lock = nil
        }
        notifier.notify("READY=1")
        while !Task.isCancelled {
            isPassRequested = false
            let nextPassTime = await runPass()
            malloc_trim(0)
            if isPassRequested { continue }
            let sleepTask = SerialTaskExecutor.startTask { try await self.clock.sleep(until: nextPassTime) }
            self.sleepTask = sleepTask
            _ = await withTaskCancellationHandler {
                await sleepTask.result
            } onCancel: {
                sleepTask.cancel()
            }
        }
    }

    /// Starts a pass immediately, or as soon as the current pass ends.
    package func requestPass() {
        isPassRequested = true
        sleepTask?.cancel()
    }

    /// Throws if another daemon holds the lock, which it can acquire between passes if the cache's directory is deleted.
    private func openAndLockCache() throws -> CacheFile {
        let cache = try callbacks.openCache()
        try CacheLock.daemon.renew(&lock, on: cache.path)
        guard lock != nil else { throw SyncPreconditionError.daemonRunning }
        return cache
    }

    /// Runs one pass and returns the time at which the next pass is due.
    private func runPass() async -> Timestamp {
        notifier.notify("STATUS=Syncing")
        stallDeadline = clock.now + Self.stallTimeout
        defer { stallDeadline = nil }
        var cache: CacheFile?
        var credential: Credential?
        var outcome = PassOutcome(nextPassAt: clock.now)
        do {
            let openedCache = try openAndLockCache()
            cache = openedCache
            try hook?.register(in: openedCache)
            let syncer = makeSyncer(for: openedCache)
            defer { credential = syncer.settings.credential }
            outcome.report = try await syncCache(with: syncer)
        } catch {
            outcome.error = error
        }
        guard !Task.isCancelled else { return clock.now }
        outcome.nextPassAt = schedule.scheduleNextPass(
            after: outcome.report, at: clock.now, jitter: .random(in: -1...1))
        stallDeadline = clock.now + Self.stallTimeout
        if let cache { await finishPass(&outcome, in: cache, hiding: credential) }
        guard !Task.isCancelled else { return clock.now }
        notifier.notify("STATUS=" + callbacks.onPassEnded(outcome).sanitizedForTerminal)
        return outcome.nextPassAt
    }

    /// Reports the changes, delivers them to the hook, and stores the outcome for `status`. Errors go into `outcome`.
    private func finishPass(_ outcome: inout PassOutcome, in cache: CacheFile, hiding credential: Credential?) async {
        do {
            outcome.accountCount = try cache.read { try $0.countListedAccounts() }
            if let report = outcome.report, report.hasChanges { try reportChanges(of: report, in: cache) }
            outcome.hookFailure = try await hook?.deliverChanges(from: cache, hiding: credential, onEvent: handleEvent)
        } catch {
            outcome.error = outcome.error ?? error
        }
        guard !Task.isCancelled else { return }
        do {
            try storeOutcome(outcome.problem, nextPassAt: outcome.nextPassAt, in: cache)
        } catch {
            outcome.error = outcome.error ?? error
        }
    }

    private func reportChanges(of report: SyncReport, in cache: CacheFile) throws {
        let filter = HistoryFilter(
            kinds: [.joined, .left, .renamed, .gone, .returned], afterSequenceNumber: report.lastChangeIDBeforeSync ?? 0
        )
        let (changes, changeCount) = try cache.read {
            (try $0.fetchChanges(filter, limit: Self.maxReportedChanges), try $0.countChanges(filter))
        }
        callbacks.onEvent(.passChangedCache(report, changes: changes, changeCount: changeCount))
    }

    /// Stores the outcome for `status`. If another sync holds the lock, that sync checkpoints the WAL instead.
    private func storeOutcome(_ problem: SyncProblem?, nextPassAt: Timestamp, in cache: CacheFile) throws {
        try cache.write { writer in
            try writer.setJSON(for: .daemonProblem, to: problem)
            try writer.setTimestamp(for: .daemonNextPassAt, to: nextPassAt)
        }
        try cache.checkpointWALUnlessSyncing()
    }

    private func makeSyncer(for cache: CacheFile) -> Syncer {
        var settings = callbacks.makeSettings()
        // `--retry-token` applies only to the first pass. Repeated 401 responses would lock the user out of GitHub.
        if hasAttemptedSync { settings.retriesRejectedToken = false }
        hasAttemptedSync = true
        return Syncer(cache: cache, settings: settings, clock: clock) { [unowned self] in handleEvent($0) }
    }

    private func syncCache(with syncer: Syncer) async throws -> SyncReport {
        let cache = syncer.cache
        let (lastSyncTime, accountCount) = try cache.read {
            (try $0.fetchLastSyncTimestamp(), try $0.countListedAccounts())
        }
        let elapsed = lastSyncTime.map { max(clock.now - $0, schedule.interval) } ?? schedule.interval
        let maxRefreshCount = Schedule.maxRefreshCount(
            accountCount: accountCount, sinceLastPass: elapsed, maxAge: syncer.settings.maxAge)
        try cache.write { try $0.setText(for: .daemonNextPassAt, to: nil) }
        let limits = Syncer.BackgroundLimits(
            reserveFraction: Schedule.reserveFraction, maxRefreshCount: maxRefreshCount)
        return try await syncer.syncInBackground(sources, daemonStart: startTime, limits: limits)
    }

    /// Updates `stallDeadline` from `event` and forwards the event to `callbacks.onEvent`. A token expiry is forwarded
    /// once a day.
    private func handleEvent(_ event: SyncEvent) {
        switch event {
        case .progress(let progress):
            stallDeadline = (progress.rateLimitWaitDeadline ?? progress.lastActivityAt) + Self.stallTimeout
        case .waitingForOtherSync: stallDeadline = nil
        case .hookStarted: stallDeadline = clock.now + Self.stallTimeout
        case .tokenExpiring:
            if let expiryWarnedAt, (.zero ..< .days(1)).contains(clock.now - expiryWarnedAt) { return }
            expiryWarnedAt = clock.now
        default: break
        }
        callbacks.onEvent(event)
    }

    /// Sends systemd watchdog notifications until the pass stalls. This runs on the sync actor, so a blocked actor also
    /// stops the notifications.
    private func runWatchdog() async throws {
        guard let watchdogInterval = notifier.watchdogInterval else { return }
        while true {
            if stallDeadline.map({ clock.now < $0 }) ?? true { notifier.notify("WATCHDOG=1") }
            try await SerialTaskExecutor.sleep(for: watchdogInterval)
        }
    }
}
