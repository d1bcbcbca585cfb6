import Model
import SQLite

/// The most recent join of each account to each list, read from the history on first use.
///
/// The start of a membership interval is not a join time: an interval also starts with a new role, with an account's
/// return, and with a scan that makes an existing member visible.
final class JoinHistory {
    /// The most recent `joined` change of one account in one list.
    struct Join {
        let milliseconds: Int
        /// Whether a `left` change follows, in which case the join does not belong to a later membership.
        var hasEnded: Bool = false
    }

    private let index: IndexReader
    private let asOf: Timestamp?
    private var cachedJoins: [MembershipKey: Join]?

    /// Changes after `asOf` are ignored.
    init(in index: IndexReader, asOf: Timestamp?) {
        self.index = index
        self.asOf = asOf
    }

    /// All lists are read in one scan, because each section of a result may need those of another list.
    func loadJoins() throws -> [MembershipKey: Join] {
        if let cachedJoins { return cachedJoins }
        var joins: [MembershipKey: Join] = [:]
        try index.scanRows(
            selectedBy: """
                SELECT account_id, list_id, max(iif(kind = ?1, at, NULL)) AS joined_at,
                    max(id) > max(iif(kind = ?1, id, NULL)) AS has_ended
                FROM history WHERE kind IN (?1, ?2) AND at <= ?3 AND list_id IS NOT NULL
                GROUP BY +account_id, +list_id HAVING joined_at IS NOT NULL
                """, [Change.Kind.joined.rawValue, Change.Kind.left.rawValue, asOf?.milliseconds ?? .max]
        ) { position, row in
            let key = MembershipKey(listID: try row.integer("list_id"), position: position)
            joins[key] = try Join(milliseconds: row.integer("joined_at"), hasEnded: row.flag("has_ended"))
        }
        cachedJoins = joins
        return joins
    }
}
