import Model
import SQLite

extension Writer {
    /// Updates the gaps of a list whose scan succeeded at `timestamp`. Call this before the list's `synced_at` changes.
    func updateGaps(of listID: Int, afterScanAt timestamp: Timestamp, note: ListNote?) throws {
        try database.execute(
            """
            INSERT INTO list_gaps SELECT id, ?2, coalesce(synced_at, watched_since), ?3 FROM lists
            WHERE id = ?1 AND ?3 - coalesce(synced_at, watched_since) > ?4
            """, [listID, ListGap.Reason.notSynced.rawValue, timestamp, ListGap.maxSyncInterval.milliseconds])
        try updateOpenGaps(of: listID, note: note, at: timestamp)
    }

    /// Opens a gap for `note` and for a forgotten account on the list's pages, and closes every other open gap.
    func updateOpenGaps(of listID: Int, note: ListNote?, at timestamp: Timestamp) throws {
        var currentReasons = note.map { [ListGap.Reason.note($0)] } ?? []
        if try hasForgottenMember(listID) { currentReasons.append(.forgottenMember) }
        let openReasons: [ListGap.Reason] = try database.fetchAll(
            "SELECT reason FROM list_gaps WHERE list_id = ? AND until IS NULL", [listID]
        ) { try $0.decodeEnum("reason") }
        for reason in openReasons where !currentReasons.contains(reason) {
            try database.execute(
                "UPDATE list_gaps SET until = ? WHERE list_id = ? AND reason = ? AND until IS NULL",
                [timestamp, listID, reason.rawValue])
        }
        for reason in currentReasons { try openGap(reason, of: listID, at: timestamp) }
    }

    /// Opens a gap unless the list already has an open gap for `reason`. The list's next successful scan closes the gap.
    package func openGap(_ reason: ListGap.Reason, of listID: Int, at timestamp: Timestamp) throws {
        try database.execute(
            """
            INSERT INTO list_gaps SELECT ?1, ?2, ?3, NULL
            WHERE NOT EXISTS (SELECT 1 FROM list_gaps WHERE list_id = ?1 AND reason = ?2 AND until IS NULL)
            """, [listID, reason.rawValue, timestamp])
    }

    /// Records whether an expansion of the pattern at `timestamp` could see all of its lists. If it could, a retired
    /// list that it does not find again is deleted rather than hidden.
    func updateGaps(ofPattern subscriptionID: Int, seesAllLists: Bool, at timestamp: Timestamp) throws {
        let openCondition = "subscription_id = ?1 AND until IS NULL"
        guard seesAllLists else {
            try database.execute(
                "INSERT INTO pattern_gaps SELECT ?1, ?2, NULL WHERE NOT EXISTS (SELECT 1 FROM pattern_gaps WHERE \(openCondition))",
                [subscriptionID, timestamp])
            return
        }
        try database.execute("UPDATE pattern_gaps SET until = ?2 WHERE \(openCondition)", [subscriptionID, timestamp])
        try database.execute(
            """
            UPDATE list_gaps SET until = ?2
            WHERE until IS NULL AND list_id IN (SELECT id FROM lists WHERE pattern_id = ?1 AND retired_at IS NOT NULL)
            """, [subscriptionID, timestamp])
    }

    /// Adds a gap to each list that the account is or was a member of. The gap starts at 0 and ends at the list's last
    /// sync, because the account's own timestamps are personal data. It stays open for a current member.
    func addGaps(forForgottenAccount accountID: Int) throws {
        try database.execute(
            """
            INSERT INTO list_gaps SELECT id, ?1, 0, iif(is_member, NULL, coalesce(retired_at, synced_at, 0))
            FROM (SELECT list_id, max(until IS NULL) AS is_member FROM intervals WHERE account_id = ?2 GROUP BY list_id)
            JOIN lists ON id = list_id
            """, [ListGap.Reason.forgottenMember.rawValue, accountID])
    }

    private func hasForgottenMember(_ listID: Int) throws -> Bool {
        guard try database.fetchFlag("SELECT EXISTS (SELECT 1 FROM forgotten)") else { return false }
        return try database.fetchFlag(
            "SELECT EXISTS (SELECT 1 FROM pages, json_each(ids) WHERE list_id = ? AND value IN forgotten)", [listID])
    }
}
