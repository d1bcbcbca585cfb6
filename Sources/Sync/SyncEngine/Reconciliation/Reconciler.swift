import Model

/// Decides which differences between a list scan and the cache are real joins and removals.
///
/// The reconciler does no I/O. The caller passes the data fetched so far to `nextStep(for:)`, performs the returned
/// request, and repeats until the step is `.finish`. `ListSync` does this, and also fetches the roles.
///
/// Terms:
/// - A *missing member* is a cached member that appears on no page of a scan. The account may still be in the list.
/// - A *removal* ends a membership in the cache, for any `MembershipEndReason`.
/// - A *departure* is a removal that the history records as `left`.
/// - A *probe* is a request that checks whether one login is in the list.
///
/// Two behaviors of GitHub make a plain set difference wrong: pagination can skip a row (see `ListScan`), and a token
/// without access gets a shorter list instead of an error. Therefore:
/// - The first complete scan is the baseline, and its members are not recorded as joins.
/// - A later addition is a join, unless the baseline may have skipped the account.
/// - A missing member is removed only once further requests confirm that the account is no longer in the list.
struct Reconciler {
    /// The next request that the caller must make, or the final result.
    enum Step: Equatable {
        case rescan
        case fetchMemberCount
        /// Check each login with GitHub's single-member endpoint.
        case probe(logins: [String])
        case refetchPages(numbers: [Int])
        case checkProfiles(ids: [Int])
        case finish(ReconciliationResult)
    }

    /// A simultaneous change of this many members may be a change of access, so the pages alone do not prove it.
    static let massChangeThreshold: Int = 10
    /// The maximum number of scans of one list in a pass.
    static let maxScanCount: Int = 4

    /// The list as it was before this pass, except that its visibility is kept up to date.
    var list: TrackedList
    var state: ListState
    /// The time at which the list's latest baseline was complete.
    var baselineAt: Timestamp?
    var hasToken: Bool = true
    /// Whether the last successful scan of the list used a token with the current identity.
    var wasLastScannedWithSameIdentity: Bool = true
    var acceptsDepartures: Bool = false
    /// Whether the user accepted a downgrade to `.nonMember` visibility in this pass. The members that become hidden
    /// are removed without a `left` entry.
    var hasLostVisibility: Bool = false

    var traits: SourceTraits { list.source.kind.traits }

    /// Returns the next request to make, or the result once `input` is sufficient.
    func nextStep(for input: ReconciliationInput) -> Step {
        let scan = input.scan
        // In a capped list, rows cross the cap as others leave, so neither joins nor removals can be inferred.
        if scan.isCapped && traits.recordsMembershipChanges {
            return .finish(ReconciliationResult(state: .capped, note: .capped))
        }
        let unverifiedRanges = findUnverifiedRanges(after: scan)
        if needsRescan(input, unverifiedRanges: unverifiedRanges) { return .rescan }
        if let step = verifyBaseline(input) { return step }

        let state = ListState.watching(unverifiedKeyRanges: unverifiedRanges.filter { $0 != ListScan.allKeys })
        var result = ReconciliationResult(state: state, note: makeNote(for: scan))
        result.isComplete = scan.missingMembers.isEmpty
        guard !scan.missingMembers.isEmpty, result.note != .nearCap else { return .finish(result) }
        guard scan.worstDefect < .missingRow else { return finishWithoutRemovals(.invalidRows) }
        if let step = verifyMassRemoval(input) ?? verifyMissingMembers(input) { return step }

        // Only the profile distinguishes a member who left from a deleted account.
        let gaps = scan.gaps
        let classifiedMembers = scan.missingMembers.map {
            (account: $0, status: classifyMissingMember($0, among: gaps, given: input))
        }
        let confirmedMembers = classifiedMembers.filter { $0.status == .noLongerMember }.map(\.account)
        let uncheckedIDs = confirmedMembers.map(\.id).filter { input.profileCheckResults[$0] == nil }
        guard uncheckedIDs.isEmpty else { return .checkProfiles(ids: uncheckedIDs) }

        for account in confirmedMembers where input.profileCheckResults[account.id] == true {
            result.removals[account.id] = determineEndReason(of: account)
        }
        result.isComplete = result.removals.count == classifiedMembers.count
        if classifiedMembers.contains(where: { $0.status == .unconfirmed }) { result.problem = .modifiedDuringScan }
        let uncheckedCount = confirmedMembers.count - result.removals.count
        if uncheckedCount > 0 {
            result.problem = .unverifiedRemovals(count: uncheckedCount)
        }
        return .finish(result)
    }

    /// Returns a final step that reports `problem`, removes no members and keeps the current state.
    func finishWithoutRemovals(_ problem: ListProblem) -> Step {
        .finish(ReconciliationResult(state: state, problem: problem))
    }

    func sortKey(of account: ListedAccount) -> Int? {
        traits.sortKey?.makeKey(accountID: account.id, starredAt: account.starredAt)
    }

    /// Returns whether the list must be scanned again before it is reconciled.
    /// Without a sort key, one gap makes the whole list unverified, so the list is rescanned until two scans agree. If
    /// none agree within `maxScanCount` scans, no member is likely to have been skipped by all of them.
    /// With a token, unchanged pages are free, so one extra scan is also made for a stale scan, a baseline with
    /// unverified ranges, or an empty baseline that no member count can confirm.
    private func needsRescan(_ input: ReconciliationInput, unverifiedRanges: [ClosedRange<Int>]) -> Bool {
        if unverifiedRanges.contains(ListScan.allKeys) { return input.scanCount < Self.maxScanCount }
        guard hasToken, input.scanCount == 1 else { return false }
        let isUnconfirmedEmpty =
            input.scan.rowCount == 0 && traits.memberCountKey == nil && traits.recordsMembershipChanges
        return input.scan.isStale || !recordsJoins && (isUnconfirmedEmpty || !unverifiedRanges.isEmpty)
    }

    /// Returns a step if the scan cannot be used as a baseline yet, or else nil. A member that the baseline omits would
    /// later be recorded as a join, so a baseline must have no defective rows, and an empty one must not contradict the
    /// member count.
    private func verifyBaseline(_ input: ReconciliationInput) -> Step? {
        guard traits.recordsMembershipChanges, !recordsJoins else { return nil }
        guard input.scan.worstDefect == .none else { return finishWithoutRemovals(.invalidRows) }
        guard input.scan.rowCount == 0 else { return nil }
        // Every repository has an administrator, so an empty list of collaborators is partial.
        if traits.hasTeamGrants && list.visibility != .nonMember {
            return .finish(ReconciliationResult(state: state, note: traits.nonMemberNote))
        }
        // Every organization has an owner, whom a member's token can see.
        if list.source.kind == .org && list.visibility != .nonMember { return finishWithoutRemovals(.invalidRows) }
        guard traits.memberCountKey != nil else { return nil }
        switch input.memberCount {
        case .notRequested: return .fetchMemberCount
        case .reported(1...):
            return traits.requiredAccess.map { finishWithoutRemovals(.accessDenied(requiredAccess: $0)) }
                ?? .finish(ReconciliationResult(state: state, note: .membersHidden))
        case .reported, .unavailable: return nil
        }
    }

    /// Returns the sort key ranges that every scan since the baseline began may have skipped: the intersection of the
    /// previous unverified ranges with the gaps of `scan`.
    private func findUnverifiedRanges(after scan: ListScan) -> [ClosedRange<Int>] {
        guard traits.recordsMembershipChanges else { return [] }
        let previousRanges =
            if case .watching(let unverifiedRanges) = state { unverifiedRanges } else { [ListScan.allKeys] }
        let gaps = Set(scan.gaps.map(\.keyRange))
        guard !gaps.contains(ListScan.allKeys) else { return previousRanges }
        return previousRanges.flatMap { range in gaps.filter(range.overlaps).map { $0.clamped(to: range) } }
            .sorted { $0.lowerBound < $1.lowerBound }
    }

    private func makeNote(for scan: ListScan) -> ListNote? {
        if case .allMembersBelow(let maxReliableCount) = traits.coverage,
            scan.rowCount + scan.missingMembers.count >= maxReliableCount
        {
            return .nearCap
        }
        if scan.isCapped { return .searchCapped }
        return list.visibility == .nonMember ? traits.nonMemberNote : nil
    }

    /// Returns the reason to store for a confirmed removal. It is `.left` only if the list has a baseline, records
    /// membership changes, and has not just lost visibility.
    func determineEndReason(of account: ListedAccount) -> MembershipEndReason {
        if isAccountDeleted(account.availability) { return .accountNotFound }
        return traits.recordsMembershipChanges && list.watchedSince != nil && !hasLostVisibility
            ? .left : .droppedWithoutEvent
    }

    /// Returns whether a profile that is not found means that the account was deleted. Some accounts never have a
    /// profile: bots, and users that the list still contained after their first 404.
    private func isAccountDeleted(_ availability: AccountAvailability) -> Bool {
        guard let missingSince = availability.missingSince else { return false }
        return availability.hasProfile || availability.isUser && missingSince >= list.syncedAt ?? missingSince
    }
}
