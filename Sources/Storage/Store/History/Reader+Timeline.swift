import Model
import SQLite

extension Reader {
    /// Returns all lists with their former names. A former name whose end is unknown is omitted.
    package func fetchNameHistory() throws -> ListNameHistory {
        let formerNames = try database.fetchAll(
            "SELECT list_id, subject, until FROM aliases WHERE until IS NOT NULL ORDER BY until, rowid"
        ) { row in
            try ListNameHistory.FormerName(
                listID: row.integer("list_id"), target: row.text("subject"), until: row.timestamp("until"))
        }
        return ListNameHistory(lists: try fetchLists(includingRetired: true), formerNames: formerNames)
    }

    /// Returns the latest time at which a sync recorded a change, or synced or retired a list.
    package func fetchLatestRecordedTimestamp() throws -> Timestamp? {
        try database.fetchFirst(
            """
            SELECT max(at) AS latest_at FROM (
                SELECT at FROM history WHERE id = (SELECT max(id) FROM history)
                UNION ALL SELECT synced_at FROM subscriptions UNION ALL SELECT synced_at FROM lists
                UNION ALL SELECT baseline_at FROM lists UNION ALL SELECT retired_at FROM lists)
            """
        ) { try $0.optionalTimestamp("latest_at") } ?? nil
    }
}
