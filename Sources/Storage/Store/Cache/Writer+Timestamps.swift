import Model
import SQLite

extension Writer {
    /// Sets every stored timestamp that is later than `now` to `now`. Such values were written with an incorrect clock.
    package func clampFutureTimestamps(to now: Timestamp) throws {
        let columnsByTable = [
            "accounts": ["login_since", "synced_at", "missing_since", "visible_until", "returned_at"],
            "lists": ["reading_since", "watched_since", "baseline_at", "synced_at", "retired_at"], "aliases": ["until"],
            "subscriptions": ["synced_at"], "pattern_gaps": ["since", "until"], "list_gaps": ["since", "until"],
            "members": ["since"], "past_members": ["since", "until"], "history": ["at"],
        ]
        for (table, columns) in columnsByTable {
            for column in columns {
                try database.execute("UPDATE \(table) SET \(column) = ?1 WHERE \(column) > ?1", [now])
            }
        }
    }
}
