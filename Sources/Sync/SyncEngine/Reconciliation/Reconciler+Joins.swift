import Model

/// The rules for deciding when a list needs a new baseline, and whether an added member has joined.
extension Reconciler {
    /// Records the token's visibility of the organization. An upgrade from `.nonMember` starts a new baseline, because
    /// the newly visible members did not just join.
    /// - Throws: `ListProblem.reducedVisibility` on a downgrade to `.nonMember`, unless `acceptsDepartures` is true, or
    ///   `ListProblem.accessDenied` if a non-member's list is unusable.
    mutating func updateVisibility(to visibility: OrganizationVisibility) throws(ListProblem) {
        if visibility == .nonMember, traits.nonMemberNote == nil, let requiredAccess = traits.requiredAccess {
            throw .accessDenied(requiredAccess: requiredAccess)
        }
        if let previousVisibility = list.visibility, previousVisibility > .nonMember, visibility == .nonMember {
            guard acceptsDepartures else { throw .reducedVisibility }
            hasLostVisibility = true
        }
        if list.visibility == .nonMember && visibility > .nonMember { state = .baseline }
        list.visibility = visibility
    }

    /// Starts a new baseline if an empty list suddenly has `massChangeThreshold` or more rows that may have been hidden
    /// before: by a private profile, or from another token while no member count confirmed that the list was empty.
    mutating func handleChangedFirstPage(rowCount: Int) {
        let mayHaveBeenHidden = traits.canBeHidden || traits.memberCountKey == nil && !wasLastScannedWithSameIdentity
        if mayHaveBeenHidden && list.memberCount == 0 && rowCount >= Self.massChangeThreshold { state = .baseline }
    }

    /// Whether an added member can be a join at all. If false, the caller can skip `isJoin(_:)`.
    var recordsJoins: Bool { state.isWatching && traits.recordsMembershipChanges }

    /// Returns whether adding `account` to the list must be recorded as `joined`. An account in a key range that the
    /// baseline may have skipped is not a join.
    func isJoin(_ account: ListedAccount) -> Bool {
        guard recordsJoins, case .watching(let unverifiedRanges) = state else { return false }
        if unverifiedRanges.contains(where: { sortKey(of: account).map($0.contains) ?? true }) { return false }
        guard mayHaveBeenInvisibleMember(account), let lastScanTime = list.syncedAt else { return true }
        // A restored account that reappears in its lists has not joined, unless the list has been scanned without the
        // account since the restoration.
        let availability = account.availability
        return availability.missingSince == nil && availability.returnedAt.map { $0 < lastScanTime } ?? true
    }

    /// Returns whether the change must be recorded. A change to or from an unknown (nil) role is not recorded, nor is
    /// one that coincides with a change of visibility, because a partial list may report a lower role.
    func isRoleChange(from oldRole: Role?, to newRole: Role?) -> Bool {
        state != .baseline && !hasLostVisibility && oldRole != nil && newRole != nil && oldRole != newRole
    }

    /// Returns whether the list may have omitted `account` only because GitHub did not show the account at all. That is
    /// the case if the account was removed for that reason, or if it was last seen before the baseline was complete.
    private func mayHaveBeenInvisibleMember(_ account: ListedAccount) -> Bool {
        if account.lastEndReason == .accountNotFound { return true }
        guard account.lastEndReason != .left, let visibleUntil = account.availability.visibleUntil, let baselineAt
        else {
            return false
        }
        return visibleUntil <= baselineAt
    }
}

extension ListState {
    var isWatching: Bool {
        if case .watching = self { true } else { false }
    }
}
