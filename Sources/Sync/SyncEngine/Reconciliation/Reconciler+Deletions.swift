import Model

/// The rules for deciding whether an account, or a list that a pattern no longer matches, has been deleted.
extension Reconciler {
    /// Returns the accounts among `missingAccounts` (those whose profile is not found) to mark as gone.
    /// A managed user's profile returns 404 to outsiders while lists still contain the user, so an account is not gone
    /// while a list that can remove members still contains it. A list that cannot remove members (failed, capped or
    /// withheld) does not block, unless at least `massChangeThreshold` and more than half of its members are missing,
    /// which indicates lost access rather than deletion. A `user:` list never blocks.
    static func findGoneAccounts(among missingAccounts: [MissingAccount], lists: [TrackedList]) -> [MissingAccount] {
        // An account that never had a profile, such as a bot, counts only once a list has removed it.
        let candidates = missingAccounts.filter { $0.availability.hasProfile || $0.wasRemovedFromList }
        let missingCountByListID = Dictionary(candidates.flatMap(\.listIDs).map { ($0, 1) }, uniquingKeysWith: +)
        let blockingLists = lists.filter { list in
            if case .targetOnly = list.source.kind.traits.coverage { return false }
            let canRemoveMembers =
                list.problem == nil
                && ![.capped, .nearCap, .membersHidden, .tooLarge, .repositoryBlocked, .unreadableEnterpriseTeam]
                    .contains(list.note)
            let missingCount = missingCountByListID[list.id] ?? 0
            return canRemoveMembers || missingCount >= massChangeThreshold && missingCount * 2 > list.memberCount
        }
        let blockingListIDs = Set(blockingLists.map(\.id))
        return candidates.filter { blockingListIDs.isDisjoint(with: $0.listIDs) }
    }

    /// Returns the lists among `missingLists` that may only be hidden from this token and must not be retired.
    /// A team may be hidden if the token has less visibility than the one that found it, or if the team is secret and a
    /// different non-owner token is in use. If more than half of the pattern's other lists are missing too, all missing
    /// lists are returned.
    /// - Parameters:
    ///   - knownCount: The number of lists that the pattern had before this pass.
    ///   - visibility: The token's visibility of the organization, or nil for a repository pattern.
    ///   - isSameIdentity: Returns whether a list was last synced with a token of the current identity.
    static func findPossiblyHiddenLists(
        among missingLists: [TrackedList], knownCount: Int, visibility: OrganizationVisibility?,
        isSameIdentity: (TrackedList) throws -> Bool
    ) rethrows -> [TrackedList] {
        let hiddenLists = try missingLists.filter { list in
            guard let visibility else { return false }
            // Each member of an organization sees a different set of secret teams.
            return try visibility < list.visibility ?? visibility
                || visibility < .owner && list.entity?.isSecret == true && !isSameIdentity(list)
        }
        return (missingLists.count - hiddenLists.count) * 2 > knownCount - hiddenLists.count
            ? missingLists : hiddenLists
    }
}
