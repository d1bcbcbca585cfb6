import Concurrency
import GitHub
import Model
import Store

/// One sync of a set of sources. Lists, profiles and avatars are fetched concurrently as a pipeline: lists queue
/// profiles, and profiles queue avatars.
@SyncActor final class Pass {
    /// The subscriptions and lists that a pass syncs.
    struct Plan {
        var subscriptions: [Subscription]
        var lists: [TrackedList]
        /// Whether the user named these sources on the command line.
        var isExplicitlyNamed: Bool = false
        /// The start time of the interrupted pass that this pass resumes.
        var resumedFrom: Timestamp?
        /// Limits how many previously checked profiles the pass refreshes.
        var maxRefreshCount: Int?

        /// Returns whether the interrupted pass already synced `list`. An explicitly named `user:` list is always
        /// synced again, because its login may have a new holder.
        func wasSyncedBeforeResume(_ list: TrackedList, at now: Timestamp) -> Bool {
            guard let resumedFrom, let syncedAt = list.syncedAt, list.problem == nil else { return false }
            return syncedAt >= resumedFrom && syncedAt <= now && !(isExplicitlyNamed && list.source.kind == .user)
        }
    }

    /// Progress is reported at this interval, and writes are committed at every second interval.
    private static let timerInterval = Duration.milliseconds(250)

    private let environment: PassEnvironment
    private let recorder: ReportRecorder
    private let profileQueue: ProfileQueue
    private let avatarQueue: AvatarQueue
    private let profileSync: ProfileSync
    private let listScheduler: ListScheduler
    private let statusSync: StatusSync
    private let plannedLists: [TrackedList]
    private let cutoff: Timestamp

    /// Profiles and avatars last checked before `cutoff` are due.
    init(_ plan: Plan, cutoff: Timestamp, environment: PassEnvironment, recorder: ReportRecorder) throws {
        self.environment = environment
        self.recorder = recorder
        var plan = plan
        plan.resumedFrom = plan.resumedFrom.map(environment.clock.convertCutoff)
        plannedLists = plan.lists
        self.cutoff = environment.clock.convertCutoff(cutoff)
        statusSync = StatusSync(environment: environment)
        let workQueue = try environment.makeWorkQueue(cutoff: cutoff)
        profileQueue = ProfileQueue(workQueue)
        avatarQueue = AvatarQueue(workQueue, isEnabled: environment.settings.fetchesAvatars)
        let saver = ProfileSaver(environment: environment, recorder: recorder, avatarQueue: avatarQueue)
        profileSync = ProfileSync(environment: environment, queue: profileQueue, saver: saver, recorder: recorder)
        listScheduler = ListScheduler(
            plan, environment: environment, profileSync: profileSync, profileQueue: profileQueue, profileSaver: saver,
            recorder: recorder)
    }

    /// Runs the pass and commits its results, even if it fails. A `StopReason` is recorded in the report instead of
    /// being thrown.
    func run() async throws {
        do {
            try await withThrowingTaskGroup { group in
                group.addTask { try await self.runPipeline() }
                group.addTask { try await self.runCommitAndProgressTimer() }
                try await group.next()
                group.cancelAll()
            }
            let localTime = environment.clock.localTime
            recorder.recordStopReason(stopReasons.min { $0.retryAt ?? localTime < $1.retryAt ?? localTime })
        } catch let stopReason as StopReason {
            recorder.recordStopReason(stopReason)
        } catch {
            // The original error takes precedence over a failure to commit.
            try? environment.commit()
            throw error
        }
        try markGoneAccounts()
        try handleClockErrors()
        try environment.commit()
    }

    /// The rate limits that left work undone.
    private var stopReasons: [StopReason] {
        ([listScheduler.stopReason] + profileQueue.stopReasons + [avatarQueue.stopReason]).compactMap(\.self)
    }

    private func runPipeline() async throws {
        try await withThrowingDiscardingTaskGroup { group in
            group.addTask { try await self.syncLists() }
            group.addTask { try await self.profileSync.runBatchJobs() }
            group.addTask { try await self.checkSingleProfiles() }
            group.addTask { try await self.checkAvatars() }
            group.addTask { try await self.statusSync.prefetchStatuses(of: self.plannedLists, cutoff: self.cutoff) }
        }
        guard stopReasons.isEmpty else { return }
        try await statusSync.run(
            listIDs: listScheduler.listIDs, usesBatches: profileQueue.usesBatches)
    }

    private func syncLists() async throws {
        try await listScheduler.run()
        profileQueue.close()
    }

    private func checkSingleProfiles() async throws {
        try await profileSync.runSingleJobs()
        // Avatars cost no quota, so they are fetched even for profiles that a rate limit left unchecked.
        try avatarQueue.close(afterEnqueuingLists: Array(listScheduler.listIDs))
    }

    private func checkAvatars() async throws {
        try await AvatarSync(environment: environment, queue: avatarQueue, recorder: recorder).run()
    }

    /// Marks deleted accounts as gone, and removes them from the lists that could not confirm the removal. A `user:`
    /// list keeps its account.
    private func markGoneAccounts() throws {
        let missingAccounts = try environment.reader.fetchMissingAccounts()
        guard !missingAccounts.isEmpty else { return }
        let allLists = try environment.reader.fetchLists()
        let userListIDs = Set(allLists.filter { $0.source.kind == .user }.map(\.id))
        try environment.write { writer in
            for account in Reconciler.findGoneAccounts(among: missingAccounts, lists: allLists) {
                for listID in account.listIDs where !userListIDs.contains(listID) {
                    try writer.removeMember(account.id, from: listID, reason: .accountNotFound, at: environment.now)
                    try writer.clearETags(ofPagesContaining: account.id, in: listID)
                }
                try writer.markGone(account.id, at: environment.now)
            }
        }
    }

    /// Reports a local clock that disagrees with GitHub's, and repairs the timestamps that a wrong clock stored earlier.
    private func handleClockErrors() throws {
        let clock = environment.clock
        if clock.offset != .zero && environment.api.hasReceivedResponse {
            environment.onEvent(.notice(.clockMismatch(isLocalClockAhead: clock.offset < .zero)))
        }
        if clock.hasStoredFutureTimestamps {
            try environment.write { try $0.clampFutureTimestamps(to: clock.localTime) }
        }
    }

    private func runCommitAndProgressTimer() async throws {
        let initialReport = recorder.report
        for tickNumber in 1... {
            try await SerialTaskExecutor.sleep(for: Self.timerInterval)
            if tickNumber.isMultiple(of: 2) { try environment.commit() }
            let checkedProfileCount = recorder.report.profiles.totalCount - initialReport.profiles.totalCount
            let progress = SyncProgress(
                isScanningLists: listScheduler.isBusy, listedRowCount: recorder.listedRowCount,
                profiles: (checkedProfileCount, max(profileQueue.enqueuedCount, checkedProfileCount)),
                avatars: (
                    recorder.report.avatars.totalCount - initialReport.avatars.totalCount, avatarQueue.enqueuedCount
                ),
                rateLimitWaitDeadline: environment.api.rateLimitWaitDeadline.flatMap {
                    $0 > environment.clock.localTime ? $0 : nil
                },
                lastActivityAt: environment.network.lastActivityAt)
            environment.onEvent(.progress(progress))
        }
    }
}
