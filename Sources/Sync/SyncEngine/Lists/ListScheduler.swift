import Concurrency
import GitHub
import Model
import Store

/// Syncs the subscriptions and lists of a pass with bounded concurrency. A failed list does not affect the others.
@SyncActor final class ListScheduler {
    private enum Job: Sendable {
        case subscription(Subscription)
        /// `isResolved` is true if the list's pattern has just supplied its ID and name.
        case list(id: Int, isResolved: Bool)
        case teamBatch([SubscriptionExpander.ExpandedList])
        /// A team that its pattern no longer matches.
        case missingTeam(TrackedList)
    }

    /// The IDs of the lists whose members' profiles and avatars this pass checks.
    private(set) var listIDs: Set<Int> = []

    private let plan: Pass.Plan
    private let environment: PassEnvironment
    private let profileSync: ProfileSync
    private let profileQueue: ProfileQueue
    private let recorder: ReportRecorder
    private let failureRecorder: ListFailureRecorder
    private let expander: SubscriptionExpander
    private let accountListSync: AccountListSync
    private let pool = WorkerPool()
    private var jobs: ArraySlice<Job> = []
    private var pendingTeams: ArraySlice<SubscriptionExpander.ExpandedList> = []
    /// Two source names can resolve to the same list, which must be synced only once.
    private var startedListIDs: Set<Int> = []

    private let batchSizer: AdaptiveBatchSizer
    private var runningJobCount = 0

    init(
        _ plan: Pass.Plan, environment: PassEnvironment, profileSync: ProfileSync, profileQueue: ProfileQueue,
        profileSaver: ProfileSaver, recorder: ReportRecorder
    ) {
        self.plan = plan
        self.environment = environment
        self.profileSync = profileSync
        self.profileQueue = profileQueue
        self.recorder = recorder
        failureRecorder = ListFailureRecorder(environment: environment, recorder: recorder)
        expander = SubscriptionExpander(environment: environment, failureRecorder: failureRecorder)
        accountListSync = AccountListSync(
            environment: environment, profileQueue: profileQueue, profileSaver: profileSaver)
        // A query for 100 teams with their members can time out.
        batchSizer = AdaptiveBatchSizer(of: .teams, maxSize: 50, onEvent: environment.onEvent)
    }

    /// Whether any subscription or list is being synced.
    var isBusy: Bool { runningJobCount > 0 }

    /// The rate limit that left lists unsynced, if any.
    var stopReason: StopReason? { pool.stopReason }

    func run() async throws {
        let subscribedSources = Set(plan.subscriptions.map(\.source))
        let namedLists = plan.lists.filter { list in
            list.parentPattern.map { !subscribedSources.contains($0) } ?? true
        }
        jobs = plan.subscriptions.map(Job.subscription)[...]
        jobs += try enqueueProfilesAndSelectListsToScan(namedLists).map { .list(id: $0.id, isResolved: false) }
        pool.close()
        try await pool.run(maxConcurrency: API.maxConcurrentRequests) {
            dequeueJob()
        } perform: {
            try await self.perform($0)
        }
    }

    private func dequeueJob() -> Job? {
        guard !pendingTeams.isEmpty else { return jobs.popFirst() }
        defer { pendingTeams = pendingTeams.dropFirst(batchSizer.batchSize) }
        return .teamBatch(Array(pendingTeams.prefix(batchSizer.batchSize)))
    }

    /// Adds `lists` to `listIDs`, queues the profiles of their members, and returns the lists that need a scan.
    /// The least recently synced list comes first, so that a small quota eventually covers every list. Previously
    /// failed lists come last.
    private func enqueueProfilesAndSelectListsToScan(_ lists: [TrackedList]) throws -> [TrackedList] {
        let newListIDs = lists.map(\.id).filter { listIDs.insert($0).inserted }
        try profileQueue.enqueueProfiles(ofLists: newListIDs, maxRefreshCount: plan.maxRefreshCount)
        func makeSortKey(_ list: TrackedList) -> (Int, Int, Int) {
            let syncedAtMilliseconds = list.syncedAt.flatMap { $0 <= environment.now ? $0.milliseconds : nil }
            return (list.problem == nil ? 0 : 1, syncedAtMilliseconds ?? .min, list.id)
        }
        return lists.filter { !plan.wasSyncedBeforeResume($0, at: environment.now) }.sorted {
            makeSortKey($0) < makeSortKey($1)
        }
    }

    private func perform(_ job: Job) async throws {
        runningJobCount += 1
        defer { runningJobCount -= 1 }
        switch job {
        case .subscription(let subscription):
            if let problem = try await catchListProblem(in: { try await expandSubscription(subscription) }) {
                try failureRecorder.recordFailure(of: subscription, problem: problem)
            }
        case .list(let id, let isResolved): try await syncList(id, isResolved: isResolved, teamPage: nil)
        case .teamBatch(let batch): try await syncTeams(batch)
        case .missingTeam(let list): try await retireTeam(list)
        }
    }

    /// Queues a job for each list that `subscription` matches.
    private func expandSubscription(_ subscription: Subscription) async throws {
        guard subscription.source.isPattern else {
            let list = try await environment.reader.findList(id: expander.resolveViewerList(of: subscription))
            jobs += try enqueueProfilesAndSelectListsToScan(list.map { [$0] } ?? []).map {
                .list(id: $0.id, isResolved: false)
            }
            return
        }
        let expansion = try await expander.expandPattern(subscription)
        jobs += expansion.missingTeams.map(Job.missingTeam)
        let nodeIDs = Dictionary(expansion.lists.map { ($0.listID, $0.nodeID) }) { first, _ in first }
        let lists = try nodeIDs.keys.sorted().compactMap(environment.reader.findList(id:)).filter {
            $0.retiredAt == nil
        }
        for list in try enqueueProfilesAndSelectListsToScan(lists) {
            // A batch returns only the first page of each team. Larger teams use REST, where unchanged pages are free.
            // So do enterprise teams, which have another type in GraphQL.
            if let nodeID = nodeIDs[list.id] ?? nil, environment.settings.canUseGraphQL,
                list.memberCount <= ListPage.maxRowCount, !list.source.isEnterpriseTeam
            {
                pendingTeams.append(SubscriptionExpander.ExpandedList(listID: list.id, nodeID: nodeID))
            } else {
                jobs.append(.list(id: list.id, isResolved: list.parentPattern != nil))
            }
        }
    }

    /// Syncs `batch` with one GraphQL request. A team with an incomplete result falls back to REST. A team with no
    /// result is retried in a smaller batch if the batch size has shrunk.
    private func syncTeams(_ batch: [SubscriptionExpander.ExpandedList]) async throws {
        var teamPages: [TeamMembersPage?] = batch.map { _ in nil }
        if batchSizer.isEnabled {
            let batchResults = try await batchSizer.sendBatch(itemCount: batch.count) { maxAttempts in
                try await environment.api.fetchTeamMembers(
                    nodeIDs: batch.compactMap(\.nodeID), maxAttempts: maxAttempts)
            }
            teamPages = batchResults ?? teamPages
        }
        let shouldRetryInSmallerBatch = batchSizer.isEnabled && batchSizer.batchSize < batch.count
        for (team, teamPage) in zip(batch, teamPages) {
            let teamID = try environment.reader.findList(id: team.listID)?.entity?.id
            if let teamPage, teamPage.teamID == teamID, teamPage.totalCount == teamPage.fetchedPage.members.count {
                try await syncList(team.listID, isResolved: true, teamPage: teamPage)
            } else if teamPage == nil && shouldRetryInSmallerBatch {
                pendingTeams.append(team)
            } else {
                jobs.append(.list(id: team.listID, isResolved: true))
            }
        }
    }

    private func syncList(_ id: Int, isResolved: Bool, teamPage: TeamMembersPage?) async throws {
        guard var list = try environment.reader.findList(id: id), !startedListIDs.contains(id) else { return }
        var wasSynced = false
        let problem = try await catchListProblem {
            guard let resolvedList = isResolved ? list : try await resolveList(list) else { return }
            list = resolvedList
            _ = try enqueueProfilesAndSelectListsToScan([list])
            guard startedListIDs.insert(list.id).inserted else { return }
            wasSynced = true
            if case .targetOnly = list.source.kind.traits.coverage { return }
            try await makeListSync(for: list, isEntityUpToDate: !isResolved).run(teamPage: teamPage)
        }
        let isConfirmedTeam = list.source.kind == .team && list.entity != nil
        if problem == .noLongerVisible && isConfirmedTeam && environment.settings.acceptsDepartures {
            try await retireTeam(list)
        } else if let problem {
            try failureRecorder.recordFailure(of: list, problem: problem)
        } else if wasSynced, let list = try environment.reader.findList(id: list.id) {
            environment.onEvent(.listSynced(list))
        }
    }

    private func retireTeam(_ list: TrackedList) async throws {
        let problem = try await catchListProblem {
            try await makeListSync(for: list, isEntityUpToDate: false).retireTeam()
        }
        if let problem { try failureRecorder.recordFailure(of: list, problem: problem) }
    }

    private func makeListSync(for list: TrackedList, isEntityUpToDate: Bool) throws -> ListSync {
        try ListSync(
            list, isEntityUpToDate: isEntityUpToDate, environment: environment, profileSync: profileSync,
            profileQueue: profileQueue, recorder: recorder)
    }

    /// Binds `list` to its GitHub ID, or updates its name after a rename. Returns nil for a denylisted account.
    private func resolveList(_ list: TrackedList) async throws -> TrackedList? {
        switch list.source.kind.traits.coverage {
        case .topN: return list
        case .targetOnly:
            let id = try await accountListSync.run(list, isExplicitlyNamed: plan.isExplicitlyNamed)
            return try id.flatMap(environment.reader.findList)
        case .allMembers, .allMembersBelow:
            let entity = try await environment.api.fetchEntity(of: list.source, cachedEntity: list.entity)
            guard entity != list.entity else { return list }
            let listID = try environment.write { try $0.bindEntity(of: list, to: entity, at: environment.now) }
            return try environment.reader.findList(id: listID)
        }
    }

    /// Runs `work` and returns its list-level error, if any. All other errors are rethrown.
    private func catchListProblem(in work: () async throws -> Void) async throws -> ListProblem? {
        do {
            try await work()
            return nil
        } catch let failure as RequestFailure {
            return ListProblem(failure)
        } catch let problem as ListProblem {
            return problem
        }
    }
}
