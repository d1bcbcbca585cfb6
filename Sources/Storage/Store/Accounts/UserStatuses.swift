import Model
import SQLite

extension Reader {
    /// Returns the GraphQL node IDs, keyed by account ID, of the users in `listIDs` whose profiles were last fetched
    /// before `cutoff`. Users whose profiles are not found are omitted.
    package func fetchUserNodeIDs(inLists listIDs: [Int], syncedBefore cutoff: Timestamp) throws -> [Int: String] {
        let rows = try database.fetchAll(
            """
            SELECT id, node_id FROM accounts
            WHERE id IN (SELECT account_id FROM members WHERE list_id IN (SELECT value FROM json_each(?)))
                AND type = 'User' AND node_id IS NOT NULL AND missing_since IS NULL AND synced_at < ?
            """, [listIDs.jsonArray, cutoff]
        ) { try ($0.integer("id"), $0.text("node_id")) }
        return Dictionary(rows) { first, _ in first }
    }
}

extension Writer {
    /// Stores `status`. An unchanged row is not written.
    package func saveStatus(_ status: UserStatus, of accountID: Int) throws {
        let columns = "(status, is_status_limited, status_expires_at, is_availability_known)"
        try database.execute(
            "UPDATE accounts SET \(columns) = (?1, nullif(?2, 0), ?3, 1) WHERE id = ?4 AND \(columns) IS NOT (?1, nullif(?2, 0), ?3, 1)",
            [status.message, status.hasLimitedAvailability, status.expiresAt, accountID])
    }

    /// Marks it as unknown whether the accounts are busy.
    package func clearAvailability(of accountIDs: [Int]) throws {
        try database.execute(
            """
            UPDATE accounts SET is_status_limited = NULL, is_availability_known = NULL
            WHERE id IN (SELECT value FROM json_each(?)) AND is_availability_known
            """, [accountIDs.jsonArray])
    }
}
