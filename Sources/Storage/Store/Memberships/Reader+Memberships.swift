import Model
import SQLite
import SearchIndex

extension Reader {
    /// Returns the account's attributes in each of its lists, ordered by list ID. A nil `timestamp` selects the current
    /// memberships.
    package func fetchMembershipAttributes(
        of accountID: Int, asOf timestamp: Timestamp?
    ) throws -> [(listID: Int, attributes: MembershipAttributes)] {
        let (tableSQL, arguments) = MembershipTable.makeSubquery(asOf: timestamp)
        return try database.fetchAll(
            "SELECT list_id, role, contributions, starred_at FROM \(tableSQL) WHERE account_id = ? ORDER BY list_id",
            arguments + [accountID]
        ) { try ($0.integer("list_id"), $0.decodeMembershipAttributes()) }
    }

    /// Returns whether any member of `list` has no known role. A nil `timestamp` selects the current memberships.
    package func hasUnknownRoles(in list: TrackedList, asOf timestamp: Timestamp?) throws -> Bool {
        let (tableSQL, arguments) = MembershipTable.makeSubquery(asOf: timestamp)
        return try database.fetchFlag(
            "SELECT EXISTS (SELECT 1 FROM \(tableSQL) WHERE list_id = ? AND role IS NULL)", arguments + [list.id])
    }
}
