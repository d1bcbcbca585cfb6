import Model

/// The rules for deciding whether a member that is missing from a scan has really left the list.
extension Reconciler {
    enum MissingMemberStatus {
        /// The account is confirmed to be no longer in the list.
        case noLongerMember
        /// The account is still in the list; the scan skipped the row at a page boundary.
        case stillMember
        /// The available data proves neither outcome.
        case unconfirmed
    }

    /// A probe is preferred to a rescan if it saves at least this many page requests. A probe costs quota, whereas an
    /// unchanged page costs only time.
    private static let pagesPerProbe = 10

    /// Returns the next step for verifying a mass removal or a trailing empty page, or nil if none is needed.
    /// GitHub responds with 200 and fewer rows, or none, to a token that lacks access, so a mass removal needs
    /// independent confirmation (see `isConfirmedByCount`). Probes can only refute a mass removal, because a hidden
    /// member is also reported as a non-member.
    func verifyMassRemoval(_ input: ReconciliationInput) -> Step? {
        let scan = input.scan
        let missingMembers = scan.missingMembers
        let isMassRemoval = isMassRemoval(scan)
        guard !acceptsDepartures, traits.recordsMembershipChanges, isMassRemoval || scan.endsOnEmptyPage else {
            return nil
        }
        let unconfirmedStep = finishWithoutRemovals(.unconfirmedMassRemoval(count: missingMembers.count))
        if isMassRemoval {
            if traits.memberCountKey != nil && input.memberCount == .notRequested { return .fetchMemberCount }
            guard isConfirmedByCount(scan, memberCount: input.memberCount) else {
                let isAccessDenied =
                    scan.rowCount == 0 && input.memberCount != .unavailable && input.memberCount != .notRequested
                if isAccessDenied, let requiredAccess = traits.requiredAccess {
                    return finishWithoutRemovals(.accessDenied(requiredAccess: requiredAccess))
                }
                return unconfirmedStep
            }
        }

        guard traits.membershipCheckPath != nil else { return nil }
        // A mass removal is sampled at its first, middle and last member. Otherwise the few missing members may have
        // been on the empty page, so each one is probed.
        let sampleIndices =
            isMassRemoval
            ? Set([0, missingMembers.count / 2, missingMembers.count - 1]).sorted() : Array(missingMembers.indices)
        let sampleLogins = sampleIndices.map { missingMembers[$0].login }
        let unprobedLogins = sampleLogins.filter { input.probes[$0] == nil }
        guard unprobedLogins.isEmpty else { return .probe(logins: unprobedLogins) }
        return isMassRemoval && sampleLogins.contains { input.probes[$0] == .member } ? unconfirmedStep : nil
    }

    /// Returns the next step for the missing members that are `.unconfirmed`, or nil if no step can resolve any.
    /// Refetching the adjacent pages comes first. After that, the cheaper of probing and rescanning is used.
    func verifyMissingMembers(_ input: ReconciliationInput) -> Step? {
        let gaps = input.scan.gaps
        let unconfirmedMembers = input.scan.missingMembers.filter {
            classifyMissingMember($0, among: gaps, given: input) == .unconfirmed
        }
        guard !unconfirmedMembers.isEmpty else { return nil }

        // A skipped member is now on one of the two pages adjacent to its gap.
        let boundedGaps = unconfirmedMembers.flatMap { findGaps(containing: $0, among: gaps) }.filter(\.isBounded)
        let adjacentPages = Set(boundedGaps.flatMap(\.adjacentPages))
        let pagesToRefetch = adjacentPages.filter { input.refetchedPages.index(forKey: $0) == nil }
        guard pagesToRefetch.isEmpty else { return .refetchPages(numbers: pagesToRefetch.sorted()) }

        let unprobedLogins =
            traits.membershipCheckPath == nil ? [] : unconfirmedMembers.map(\.login).filter { input.probes[$0] == nil }
        let isProbingCheaper =
            !unprobedLogins.isEmpty && unprobedLogins.count * Self.pagesPerProbe <= input.scan.pages.count
        if !isProbingCheaper && input.scanCount < Self.maxScanCount && input.profileCheckResults.isEmpty {
            return .rescan
        }
        return unprobedLogins.isEmpty ? nil : .probe(logins: unprobedLogins)
    }

    /// Returns whether `account`, which is missing from the scan, is still in the list.
    /// The status is `.stillMember` if a probe or a refetched page shows the account. It is `.noLongerMember` if a
    /// probe reports a non-member, or if every gap that could contain the account is ruled out. A gap is ruled out when
    /// one refetched page spans the account's sort key without containing the account.
    func classifyMissingMember(_ account: ListedAccount, among gaps: [ListScan.Gap], given input: ReconciliationInput)
        -> MissingMemberStatus
    {
        let probeResult = input.probes[account.login]
        let changedPages = input.refetchedPages.values.compactMap(\.self)
        if probeResult == .member || changedPages.contains(where: { $0.accountIDs.contains(account.id) }) {
            return .stillMember
        }
        guard traits.recordsMembershipChanges, probeResult != .notMember else { return .noLongerMember }
        let isRuledOut = findGaps(containing: account, among: gaps).allSatisfy { gap in
            let refetchedNeighbors = gap.adjacentPages.compactMap { input.refetchedPages[$0] }
            guard gap.isBounded, let key = sortKey(of: account), refetchedNeighbors.count == 2 else { return false }
            // Two unchanged pages prove nothing in general: a leave and a join can shift the rows and then shift them
            // back. Stargazers are the exception, because new stars are always appended.
            if refetchedNeighbors.allSatisfy({ $0 == nil }) { return traits.sortKey == .starredAt }
            return refetchedNeighbors.compactMap { $0?.metadata.keyRange }.contains {
                $0.lowerBound < key && key < $0.upperBound
            }
        }
        return isRuledOut ? .noLongerMember : .unconfirmed
    }

    /// Returns the gaps that could contain `account`. Without a sort key, any gap could.
    private func findGaps(containing account: ListedAccount, among gaps: [ListScan.Gap]) -> [ListScan.Gap] {
        guard let key = sortKey(of: account) else {
            return gaps.prefix(1).map { ListScan.Gap(precedingPage: $0.precedingPage, keyRange: ListScan.allKeys) }
        }
        return gaps.filter { $0.keyRange.contains(key) }
    }

    /// Returns whether the missing members could be explained by GitHub hiding rows. That is the case for:
    /// - an empty scan, unless a single member left a list that cannot be hidden and has no count;
    /// - at least `massChangeThreshold` missing members that outnumber the rest or coincide with a trailing empty page;
    /// - in a list without probes, any missing member that sorts into a trailing empty page.
    private func isMassRemoval(_ scan: ListScan) -> Bool {
        let missingCount = scan.missingMembers.count
        if scan.rowCount == 0 { return missingCount > 1 || traits.canBeHidden || traits.memberCountKey != nil }
        if missingCount >= Self.massChangeThreshold && (missingCount > scan.rowCount || scan.endsOnEmptyPage) {
            return true
        }
        // No probe can check these members, so even a few need confirmation by the member count.
        guard scan.endsOnEmptyPage, traits.membershipCheckPath == nil,
            let lastKey = scan.pages.dropLast().last?.keyRange?.upperBound
        else { return false }
        return scan.missingMembers.contains { sortKey(of: $0) ?? lastKey > lastKey }
    }

    /// Returns whether a mass removal is confirmed independently of the list's pages.
    /// If GitHub reports a member count, the count must reflect at least half of the removals, or be 0 for an empty
    /// scan. A count of 0 is unusable for a list that can be hidden, because a private profile also reports 0. Without
    /// a usable count, the scan must be non-empty and use the same token as the last successful scan.
    private func isConfirmedByCount(_ scan: ListScan, memberCount: ReconciliationInput.MemberCount) -> Bool {
        guard case .reported(let reportedCount) = memberCount, reportedCount > 0 || !traits.canBeHidden else {
            return scan.rowCount > 0 && wasLastScannedWithSameIdentity
        }
        return scan.rowCount == 0 ? reportedCount == 0 : reportedCount <= scan.rowCount + scan.missingMembers.count / 2
    }
}

extension ListScan.Gap {
    fileprivate var adjacentPages: [Int] { [precedingPage, precedingPage + 1] }
    fileprivate var isBounded: Bool { keyRange != ListScan.allKeys }
}
