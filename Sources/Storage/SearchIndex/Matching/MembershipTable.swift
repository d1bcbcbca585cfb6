import Model
import SQLite

/// Builds the SQL that selects the memberships at a timestamp.
package enum MembershipTable {
    /// Returns a table expression for the memberships at `timestamp`, or for the current ones if it is nil.
    package static func makeSubquery(asOf timestamp: Timestamp?) -> (sql: String, arguments: [any Bindable]) {
        guard let timestamp else { return ("members", []) }
        return (
            "(SELECT * FROM intervals WHERE coalesce(since, 0) <= ?1 AND (until IS NULL OR until > ?1))",
            [timestamp.milliseconds]
        )
    }
}
