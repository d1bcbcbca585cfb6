import Model
import SQLite

extension Reader {

    /// Returns the stored gaps of `lists` that overlap `period`. The time since a list's last sync is not stored as a
    /// gap.
    package func fetchGaps(of lists: [TrackedList], overlapping period: ClosedRange<Timestamp>) throws -> [ListGap] {
        try fetchGaps(
            of: lists, where: "since <= ? AND (until IS NULL OR until > ?)", [period.upperBound, period.lowerBound])
    }

    /// Returns the stored gaps of `lists` that have not ended.
    package func fetchOpenGaps(of lists: [TrackedList]) throws -> [ListGap] {
        try fetchGaps(of: lists, where: "until IS NULL", [])
    }

    /// Returns the period in which the pattern could not see all of its lists, if one contains `timestamp`. A nil
    /// `timestamp` is the present. The period before the first expansion starts at 0.
    package func findGap(of subscription: Subscription, at timestamp: Timestamp?) throws -> (
        since: Timestamp, until: Timestamp?
    )? {
        try database.fetchFirst(
            """
            SELECT since, until FROM pattern_gaps
            WHERE subscription_id = ?1 AND since <= coalesce(?2, since) AND (until IS NULL OR until > ?2)
            """, [subscription.id, timestamp]
        ) { try ($0.timestamp("since"), $0.optionalTimestamp("until")) }
    }

    /// Returns the IDs of the lists that became hidden from the token after their last successful sync.
    package func fetchIDsOfListsHiddenSinceLastSync() throws -> Set<Int> {
        let sql =
            "SELECT id FROM list_gaps JOIN lists ON id = list_id WHERE reason = ? AND since >= coalesce(synced_at, 0)"
        return Set(try database.fetchIntegers(sql, [ListGap.Reason.hidden.rawValue]))
    }

    /// Returns the problem of the last `sync`, or else that of the running daemon's last pass.
    package func fetchLatestSyncProblem() throws -> SyncProblem? {
        if let problem = try fetchJSON(for: .syncProblem, fallback: SyncProblem()) { return problem }
        guard let problem = try fetchJSON(for: .daemonProblem, fallback: SyncProblem()) else { return nil }
        return CacheLock.daemon.isHeld(on: database.path) ? problem : nil
    }

    private func fetchGaps(of lists: [TrackedList], where condition: String, _ arguments: [any Bindable]) throws
        -> [ListGap]
    {
        try database.fetchAll(
            """
            SELECT list_id, reason, since, until FROM list_gaps
            WHERE list_id IN (SELECT value FROM json_each(?)) AND \(condition) ORDER BY list_id, since
            """, [lists.map(\.id).jsonArray] + arguments
        ) { row in
            try ListGap(
                listID: row.integer("list_id"), reason: row.decodeEnum("reason"), since: row.timestamp("since"),
                until: row.optionalTimestamp("until"))
        }
    }
}
