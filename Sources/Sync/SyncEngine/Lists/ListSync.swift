import Concurrency
import GitHub
import Model
import Store

/// Updates the members of one list. It makes the requests that `Reconciler` specifies, and writes the result.
@SyncActor final class ListSync {
    private let environment: PassEnvironment
    private let profileSync: ProfileSync
    private let syncRecord: ListSyncRecord
    private let scanner: ListScanner
    private let roleSync: RoleSync
    /// Whether the list's entity, and so its reported member count, was fetched in this pass.
    private let isEntityUpToDate: Bool
    /// The error that interrupted the profile checks. `run` throws it only after writing the partial result.
    private var stopReason: StopReason?

    init(
        _ list: TrackedList, isEntityUpToDate: Bool, environment: PassEnvironment, profileSync: ProfileSync,
        profileQueue: ProfileQueue, recorder: ReportRecorder
    ) throws {
        self.environment = environment
        self.profileSync = profileSync
        self.isEntityUpToDate = isEntityUpToDate
        syncRecord = try environment.reader.fetchSyncRecord(of: list.id)
        let credentialKey = environment.api.credentialKey
        let reconciler = Reconciler(
            list: list, state: syncRecord.state, baselineAt: syncRecord.baselineAt, hasToken: credentialKey != nil,
            wasLastScannedWithSameIdentity: credentialKey == syncRecord.credentialKey,
            acceptsDepartures: environment.settings.acceptsDepartures)
        roleSync = RoleSync(environment: environment, record: syncRecord)
        scanner = ListScanner(
            reconciler, record: syncRecord, environment: environment, profileQueue: profileQueue, roleSync: roleSync,
            recorder: recorder)
    }

    private var list: TrackedList { scanner.reconciler.list }
    private var traits: SourceTraits { scanner.reconciler.traits }

    /// Syncs the list from `teamPage` if a GraphQL batch supplied one, and otherwise over REST.
    /// - Throws: `ListProblem` or `RequestFailure` if the list could not be brought up to date.
    func run(teamPage: TeamMembersPage? = nil) async throws {
        do {
            try await syncMembers(teamPage: teamPage)
        } catch let failure as RequestFailure where list.source.isEnterpriseTeam && failure.statusCode != nil {
            // The members that appear once the team is readable have not necessarily joined since this pass.
            if list.memberCount == 0 { try environment.write { try $0.setState(of: list.id, to: .baseline) } }
            try markSynced(note: .unreadableEnterpriseTeam)
        } catch let failure as RequestFailure where list.origin == nil && failure.isRepositoryBlocked {
            // The user cannot untrack one list of a pattern, so a problem would make every later sync fail.
            try markSynced(note: .repositoryBlocked)
        }
    }

    /// Retires a team that GitHub no longer returns. The members have left only if the team is deleted, not hidden.
    func retireTeam() async throws {
        let isDeleted = try await isTeamDeleted()
        let endReasons = try await isDeleted ? determineEndReasonsOfAllMembers() : [:]
        try environment.write { writer in
            try removeMembers(endReasons, with: writer)
            let now = environment.now
            try writer.retireList(list.id, at: now)
            if !isDeleted { try writer.openGap(.hidden, of: list.id, at: now) }
        }
        environment.onEvent(.notice(.sourceRetired(list.source)))
    }

    private func syncMembers(teamPage: TeamMembersPage?) async throws {
        guard var input = try await performFirstScan(teamPage) else { return try markSynced(note: .tooLarge) }
        let result = try await reconcile(&input)
        try environment.write { try applyResult(result, with: $0) }
        if let stopReason { throw stopReason }
        if let problem = result.problem { throw problem }

        if teamPage == nil {
            try await roleSync.updateRoles(reconciler: scanner.reconciler, scanStartedAt: scanner.startTime)
        }
        if traits.hasTeamGrants { try await updateGrants() }
        try markSynced(note: result.note)
    }

    private func markSynced(note: ListNote?) throws {
        let credentialKey = environment.api.credentialKey
        try environment.write {
            try $0.markSynced(list.id, note: note, credentialKey: credentialKey, at: scanner.startTime)
        }
    }

    /// Performs the first scan. Returns nil if a pattern found the list and GitHub considers it too large to return,
    /// which is a failure only for a list tracked by name.
    private func performFirstScan(_ teamPage: TeamMembersPage?) async throws -> ReconciliationInput? {
        if let teamPage {
            // The count is from the same response as the rows, so it cannot independently confirm a removal.
            let memberCount: ReconciliationInput.MemberCount =
                scanner.reconciler.recordsJoins ? .notRequested : .reported(teamPage.totalCount)
            return ReconciliationInput(
                scan: try scanner.storeCompleteScan(teamPage.fetchedPage), memberCount: memberCount)
        }
        do {
            return ReconciliationInput(scan: try await scanner.scanList())
        } catch let failure as RequestFailure where failure.isAccessDenied {
            if list.origin == nil && ListProblem(failure) == .tooLarge { return nil }
            guard let requiredAccess = traits.requiredAccess else { throw failure }
            throw ListProblem.accessDenied(requiredAccess: requiredAccess)
        }
    }

    /// Performs the steps that the reconciler requests, adding each outcome to `input`, until it returns a result.
    private func reconcile(_ input: inout ReconciliationInput) async throws -> ReconciliationResult {
        while true {
            switch scanner.reconciler.nextStep(for: input) {
            case .finish(let result): return result
            case .rescan:
                let scan = try await scanner.scanList()
                input = ReconciliationInput(scan: scan, scanCount: input.scanCount + 1, memberCount: input.memberCount)
            case .fetchMemberCount:
                input.memberCount =
                    try await fetchMemberCount().map(ReconciliationInput.MemberCount.reported) ?? .unavailable
            case .probe(let logins): for login in logins { input.probes[login] = try await probeMembership(login) }
            case .refetchPages(let pageNumbers):
                for pageNumber in pageNumbers {
                    input.refetchedPages[pageNumber] = .some(try await scanner.refetchPage(pageNumber))
                }
            case .checkProfiles(let ids):
                let checkedIDs = try await checkProfiles(ids)
                for id in ids { input.profileCheckResults[id] = checkedIDs.contains(id) }
                let missingIDs = input.scan.missingMembers.map(\.id)
                input.scan.missingMembers = try environment.reader.fetchListedAccounts(missingIDs, in: list.id)
            }
        }
    }

    private func applyResult(_ result: ReconciliationResult, with writer: Writer) throws {
        try removeMembers(result.removals, with: writer)
        let oldState = scanner.reconciler.state
        if result.state != oldState { try writer.setState(of: list.id, to: result.state) }
        if result.isComplete { try writer.markReconciled(list.id) }
        let now = environment.now
        if result.state != .baseline { try writer.markWatched(list.id, at: now) }
        guard result.state.isWatching, !oldState.isWatching || list.syncedAt == nil else { return }
        try writer.markBaseline(of: list.id, at: now)
        if oldState == .capped { environment.onEvent(.notice(.newBaseline(list.source, .wasCapped))) }
    }

    private func removeMembers(_ endReasons: [Int: MembershipEndReason], with writer: Writer) throws {
        let now = environment.now
        for (id, endReason) in endReasons.sorted(by: { $0.key < $1.key }) {
            if endReason == .left { try writer.recordMembershipChange(.left, of: id, in: list.id, at: now) }
            try writer.removeMember(id, from: list.id, reason: endReason, at: now)
        }
    }

    /// Returns whether the team is deleted, which only a token that sees every team can confirm.
    private func isTeamDeleted() async throws -> Bool {
        guard try await environment.api.fetchVisibility(of: list.source.owner) == .owner else { return false }
        do {
            _ = try await environment.api.fetchEntity(of: list.source, cachedEntity: list.entity)
            return false
        } catch let failure as RequestFailure where failure.statusCode == 404 {
            return true
        }
    }

    /// Returns the end reason of each member of a deleted team. A member whose account is deleted too has not left.
    private func determineEndReasonsOfAllMembers() async throws -> [Int: MembershipEndReason] {
        let memberIDs = try environment.reader.fetchRolesByAccountID(in: list.id).keys.sorted()
        let uncheckedCount = memberIDs.count - (try await checkProfiles(memberIDs).count)
        if let stopReason { throw stopReason }
        guard uncheckedCount == 0 else { throw ListProblem.unverifiedRemovals(count: uncheckedCount) }
        let members = try environment.reader.fetchListedAccounts(memberIDs, in: list.id)
        return Dictionary(members.map { ($0.id, scanner.reconciler.determineEndReason(of: $0)) }) { first, _ in first }
    }

    /// Returns the member count that GitHub reports on the list's entity.
    private func fetchMemberCount() async throws -> Int? {
        guard !isEntityUpToDate else { return list.entity?.reportedMemberCount }
        var entity = list.entity
        entity?.etag = nil
        return try await environment.api.fetchEntity(of: list.source, cachedEntity: entity).reportedMemberCount
    }

    private func probeMembership(_ login: String) async throws -> ReconciliationInput.ProbeResult {
        do {
            return try await environment.api.checkMembership(login, in: list.source).map { $0 ? .member : .notMember }
                ?? .unknown
        } catch is RequestFailure {
            return .unknown
        }
    }

    /// Refreshes the profiles of `ids`. Returns the IDs with a definite result.
    private func checkProfiles(_ ids: [Int]) async throws -> Set<Int> {
        var remainingIDs = ids[...]
        var checkedIDs: Set<Int> = []
        while !remainingIDs.isEmpty && stopReason == nil {
            let batchIDs = Array(remainingIDs.prefix(profileSync.preferredBatchSize))
            remainingIDs = remainingIDs.dropFirst(batchIDs.count)
            do { checkedIDs.formUnion(try await profileSync.checkProfiles(batchIDs)) } catch let reason as StopReason {
                stopReason = reason
            }
        }
        return checkedIDs
    }

    /// Stores the teams with access to the repository, or nil if the token cannot list them.
    private func updateGrants() async throws {
        var grants: [CachedPage<TeamGrant>]?
        do {
            grants = try await environment.api.fetchTeamGrants(
                on: list.entity, cachedPages: syncRecord.grantPages ?? [])
        } catch let failure as RequestFailure where failure.isAccessDenied {
            grants = nil
        }
        try environment.write { try $0.saveGrantPages(grants, of: list.id) }
    }
}
