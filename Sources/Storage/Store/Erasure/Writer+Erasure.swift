import Model
import SQLite

extension Reader {
    /// A common table expression. `erased_lists` holds the IDs in the JSON array `?1`, and `erased_accounts` holds
    /// their current and former members that no other list references.
    fileprivate static let erasureScope = """
        WITH erased_lists AS MATERIALIZED (SELECT value FROM json_each(?1)),
        affected_accounts AS MATERIALIZED (
            SELECT account_id FROM members WHERE list_id IN erased_lists
            UNION SELECT account_id FROM past_members WHERE list_id IN erased_lists
        ), erased_accounts AS (
            SELECT account_id FROM affected_accounts h
            WHERE NOT \(makeCurrentOrFormerMemberCondition("NOT IN erased_lists"))
        )
        """

    /// Returns the number of history entries that erasing the lists in `listIDs` would delete.
    package func countChanges(exclusiveTo listIDs: [Int]) throws -> Int {
        let sql = "SELECT count(*) FROM history WHERE list_id IN erased_lists OR account_id IN erased_accounts"
        return try database.fetchInteger(Self.erasureScope + sql, [listIDs.jsonArray])
    }

    package func countPastMemberships(inLists listIDs: [Int]) throws -> Int {
        let sql = "SELECT count(*) FROM past_members WHERE list_id IN (SELECT value FROM json_each(?))"
        return try database.fetchInteger(sql, [listIDs.jsonArray])
    }
}

extension Writer {
    /// Deletes the list and the accounts, avatars and history that no other list references. Returns the number of
    /// deleted accounts.
    @discardableResult
    package func eraseList(_ listID: Int) throws -> Int {
        try eraseChanges(inLists: [listID])
        return try eraseListsExceptChanges([listID])
    }

    /// Deletes the history entries of the lists. This scans the history, so the caller should pass all lists at once.
    package func eraseChanges(inLists listIDs: [Int]) throws {
        try database.execute(
            "DELETE FROM history WHERE list_id IN (SELECT value FROM json_each(?))", [listIDs.jsonArray])
    }

    /// Like `eraseList`, for lists that the caller has passed to `eraseChanges`.
    package func eraseListsExceptChanges(_ listIDs: [Int]) throws -> Int {
        let arguments: [any Bindable] = [listIDs.jsonArray]
        let affectedIDs = try database.fetchIntegers(Reader.erasureScope + "SELECT * FROM affected_accounts", arguments)
        let erasedIDs = try database.fetchIntegers(Reader.erasureScope + "SELECT * FROM erased_accounts", arguments)
        for table in ["members", "past_members", "pages", "aliases", "list_gaps"] {
            try database.execute("DELETE FROM \(table) WHERE list_id IN (SELECT value FROM json_each(?))", arguments)
        }
        try database.execute("DELETE FROM lists WHERE id IN (SELECT value FROM json_each(?))", arguments)
        for accountID in erasedIDs { try eraseAccount(accountID) }
        for accountID in affectedIDs { try unlistIfInNoList(accountID) }
        return erasedIDs.count
    }

    /// Deletes the account and adds its ID to the denylist, which excludes it from later syncs. The deleted bytes
    /// remain in the file until `CacheFile.purgeDeletedData` runs.
    package func forgetAccount(_ accountID: Int) throws {
        if let userList = try reader.findList(kind: .user, entityID: accountID) { try eraseList(userList.id) }
        try addGaps(forForgottenAccount: accountID)
        try database.execute(
            "UPDATE lists SET member_count = member_count - 1 WHERE id IN (SELECT list_id FROM members WHERE account_id = ?)",
            [accountID])
        for table in ["members", "past_members"] {
            try database.execute("DELETE FROM \(table) WHERE account_id = ?", [accountID])
        }
        try eraseAccount(accountID)
        try database.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", [accountID])
        // The stored problems may contain the account's login. The next pass stores them again if they still apply.
        for setting in [Setting.syncProblem, .daemonProblem] { try setText(for: setting, to: nil) }
        try setText(for: .needsPurge, to: "yes")
    }

    /// Removes a forgotten account from the denylist and adds it to the lists whose stored pages contain it. No
    /// `joined` change is recorded.
    package func removeFromDenylist(_ identity: AccountIdentity, at timestamp: Timestamp) throws {
        guard try database.execute("DELETE FROM forgotten WHERE account_id = ?", [identity.id]) > 0 else { return }
        let pageCondition = "l.id IN (SELECT list_id FROM pages, json_each(ids) WHERE value = ?)"
        for list in try reader.fetchLists(where: pageCondition, [identity.id]) {
            try addMembers([Member(identity: identity)], to: list, at: timestamp)
            // The pages must be fetched again to restore the role, the contribution count and the star timestamp.
            try clearETags(ofPagesContaining: identity.id, in: list.id)
            try updateOpenGaps(of: list.id, note: list.note, at: timestamp)
        }
    }

    private func eraseAccount(_ accountID: Int) throws {
        try database.execute("DELETE FROM accounts WHERE id = ?", [accountID])
        try database.execute("DELETE FROM avatars WHERE account_id = ?", [accountID])
        try database.execute("DELETE FROM history WHERE account_id = ?", [accountID])
    }
}
