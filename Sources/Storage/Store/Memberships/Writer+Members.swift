import Model
import SQLite

/// The accounts that `Writer.addMembers` affected.
package struct AddMembersResult: Sendable {
    /// The accounts that were not members before.
    package var addedIDs: [Int] = []
    /// The accounts whose profiles may now be due for a check.
    package var refreshCandidateIDs: [Int] = []
}

extension Writer {
    /// Adds `members` to `list`, except for forgotten accounts. No changes are recorded in the history, and existing
    /// members keep their roles.
    @discardableResult
    package func addMembers(
        _ members: [Member], to list: TrackedList, at timestamp: Timestamp
    ) throws -> AddMembersResult {
        var result = AddMembersResult()
        // One query for the whole page avoids a separate query for most rows.
        let storedAccounts = try database.fetchAll(
            """
            SELECT value AS account_id, value IN forgotten AS is_forgotten FROM json_each(?)
            WHERE value IN forgotten OR value IN (SELECT id FROM accounts)
            """,
            [members.map(\.identity.id).jsonArray]
        ) { try (id: $0.integer("account_id"), isForgotten: $0.flag("is_forgotten")) }
        let forgottenIDs = Set(storedAccounts.filter(\.isForgotten).map(\.id))
        var storedIDs = Set(storedAccounts.map(\.id))

        for member in members where !forgottenIDs.contains(member.identity.id) {
            let accountID = member.identity.id
            let attributes = member.attributes
            var isProfileStale = false
            if storedIDs.insert(accountID).inserted {
                try insertAccount(member.identity, at: timestamp)
            } else {
                isProfileStale = try updateFromListRow(member.identity, at: timestamp)
            }
            let memberArguments: [any Bindable] = [
                list.id, accountID, attributes.contributionCount, attributes.starredAt,
            ]
            let intervalArguments: [any Bindable] = [
                attributes.role?.rawValue, list.watchedSince == nil ? nil : timestamp,
            ]
            let isNew =
                try database.execute(
                    "INSERT OR IGNORE INTO members VALUES (?, ?, ?, ?, ?, ?)", memberArguments + intervalArguments) > 0
            if isNew || isProfileStale { result.refreshCandidateIDs.append(accountID) }
            if isNew {
                result.addedIDs.append(accountID)
                continue
            }
            try database.execute(
                """
                UPDATE members SET contributions = ?3, starred_at = ?4
                WHERE list_id = ?1 AND account_id = ?2 AND (contributions IS NOT ?3 OR starred_at IS NOT ?4)
                """, memberArguments)
        }
        try adjustMemberCount(of: list.id, by: result.addedIDs.count)
        return result
    }

    /// Closes the member's interval without recording a change in the history. Returns false if the account is not a
    /// member.
    @discardableResult
    package func removeMember(
        _ accountID: Int, from listID: Int, reason: MembershipEndReason, at timestamp: Timestamp
    ) throws -> Bool {
        guard try closeInterval(of: accountID, in: listID, reason: reason, at: timestamp) else { return false }
        try database.execute("DELETE FROM members WHERE list_id = ? AND account_id = ?", [listID, accountID])
        try adjustMemberCount(of: listID, by: -1)
        try unlistIfInNoList(accountID)
        return true
    }

    /// Records `joined` or `left` with the member's stored role, so the account must be a member at the time of the call.
    package func recordMembershipChange(
        _ kind: Change.Kind, of accountID: Int, in listID: Int, at timestamp: Timestamp
    ) throws {
        guard let role = try reader.fetchRolesByAccountID(of: [accountID], in: listID)[accountID] else { return }
        try recordChange(kind, of: accountID, in: listID, role: role, at: timestamp)
    }

    /// Reopens the intervals that the list's retirement closed, so that the next scan is compared with the last known
    /// members. The interval of an account that is gone by now ends when the account was first not found.
    func restoreRetiredMembers(of listID: Int) throws {
        let retiredCondition = "list_id = ?1 AND ending = 'retired'"
        try database.execute(
            """
            UPDATE past_members SET ending = 'vanished', until = max(until, coalesce(a.missing_since, 0))
            FROM accounts a WHERE a.id = account_id AND a.is_gone AND \(retiredCondition)
            """, [listID])
        let restoredCount = try database.execute(
            """
            INSERT INTO members SELECT list_id, account_id, contributions, starred_at, role, since
            FROM past_members WHERE \(retiredCondition) ON CONFLICT DO NOTHING
            """, [listID])
        try database.execute("DELETE FROM past_members WHERE \(retiredCondition)", [listID])
        try database.execute(
            "UPDATE accounts SET is_listed = 1 WHERE NOT is_listed AND id IN (SELECT account_id FROM members WHERE list_id = ?)",
            [listID])
        try adjustMemberCount(of: listID, by: restoredCount)
    }

    /// Closes the member's interval and opens one with `role`. The open interval is updated in place instead during the
    /// baseline scan, or if it has no role and began at or after `scanStartedAt`.
    package func setRole(
        of accountID: Int, in list: TrackedList, to role: Role?, scanStartedAt: Timestamp, at timestamp: Timestamp
    ) throws {
        let updateSQL = "UPDATE members SET role = ?, since = coalesce(?, since) WHERE list_id = ? AND account_id = ?"
        let inPlaceCondition = " AND (? OR role IS NULL AND since >= ?)"
        let inPlaceArguments: [any Bindable] = [role?.rawValue, nil as Timestamp?, list.id, accountID]
        let updatedRowCount = try database.execute(
            updateSQL + inPlaceCondition, inPlaceArguments + [list.watchedSince == nil, scanStartedAt])
        guard updatedRowCount == 0 else { return }
        _ = try closeInterval(of: accountID, in: list.id, reason: .roleChanged, at: timestamp)
        try database.execute(updateSQL, [role?.rawValue, timestamp, list.id, accountID])
    }

    /// Recomputes the columns that are derived from `members`, which another SQLite client does not maintain.
    func recomputeMembershipTotals() throws {
        try database.execute(
            script: """
                UPDATE accounts SET is_listed = NOT is_listed
                WHERE is_listed != EXISTS (SELECT 1 FROM members WHERE account_id = accounts.id);
                UPDATE lists SET member_count =
                    (SELECT count(*) FROM members JOIN accounts a ON a.id = account_id WHERE list_id = lists.id);
                """)
    }

    /// Clears `is_listed` if the account is no longer a member of any list, so that syncs stop refreshing the account.
    func unlistIfInNoList(_ accountID: Int) throws {
        try database.execute(
            """
            UPDATE accounts SET is_listed = 0
            WHERE id = ?1 AND is_listed AND NOT EXISTS (SELECT 1 FROM members WHERE account_id = ?1)
            """, [accountID])
    }

    /// Copies the membership to `past_members`, ending at `timestamp`. Returns false if the account is not a member.
    private func closeInterval(
        of accountID: Int, in listID: Int, reason: MembershipEndReason, at timestamp: Timestamp
    ) throws -> Bool {
        try database.execute(
            """
            INSERT INTO past_members
            SELECT list_id, account_id, contributions, starred_at, role, since, max(coalesce(since, 0), ?), ? FROM members
            WHERE list_id = ? AND account_id = ?
            """, [timestamp, reason.rawValue, listID, accountID]) > 0
    }

    private func adjustMemberCount(of listID: Int, by delta: Int) throws {
        guard delta != 0 else { return }
        try database.execute("UPDATE lists SET member_count = member_count + ? WHERE id = ?", [delta, listID])
    }
}
