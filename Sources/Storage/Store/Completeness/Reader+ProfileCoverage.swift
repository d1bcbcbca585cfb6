import Model
import SQLite

/// The state of the profiles of a set of accounts.
package struct ProfileAge: Hashable, Sendable {
    /// The time at which the least recently checked profile was checked, or nil if no profile was checked.
    package var oldestCheckedAt: Timestamp?
    package var hasUnfetchedProfiles: Bool
}

extension Reader {
    /// The time at which GitHub last responded to a request for an account's profile. `checked_at` is 0 while a check
    /// is requested.
    private static let checkedAt = "coalesce(nullif(checked_at, 0), synced_at)"

    /// Returns the state of the profiles of the current members of `lists`, except accounts that have no profile on
    /// GitHub, such as some bots.
    package func fetchProfileAge(ofMembersOf lists: [TrackedList]) throws -> ProfileAge {
        let indexCondition = "is_listed AND (synced_at IS NOT NULL OR checked_at IS NULL)"
        let rows = try makeMemberRowsClause(of: lists, index: "accounts_by_profile_age", indexCondition: indexCondition)
        // One index lookup usually shows that the cache has no unfetched profile, which saves a second scan of `rows`.
        let sql = """
            SELECT (SELECT \(Self.checkedAt) \(rows) AND \(Self.checkedAt) >= 0 ORDER BY 1 LIMIT 1) AS oldest,
                iif(EXISTS (SELECT 1 FROM accounts WHERE \(indexCondition) AND \(Self.checkedAt) IS NULL),
                    EXISTS (SELECT 1 \(rows) AND \(Self.checkedAt) IS NULL), 0) AS has_unfetched
            """
        return try fetchProfileAge(sql, [lists.map(\.id).jsonArray])
    }

    /// Returns the state of one account's profile.
    package func fetchProfileAge(of accountID: Int) throws -> ProfileAge {
        let sql = "SELECT \(Self.checkedAt) AS oldest, checked_at IS NULL AS has_unfetched FROM accounts WHERE id = ?"
        return try fetchProfileAge(sql, [accountID])
    }

    /// Returns whether `field` is unknown for a current member of `lists` whose profile was fetched without GraphQL.
    package func hasMember(of lists: [TrackedList], without field: Completeness.GraphQLField) throws -> Bool {
        let rows = try makeMemberRowsClause(
            of: lists, index: "accounts_without_graphql",
            indexCondition: "is_listed AND type = 'User' AND synced_at IS NOT NULL AND is_availability_known IS NULL")
        let fieldCondition =
            switch field {
            case .busy: "1"
            case .language: "public_repos > 0 AND language IS NULL AND top_repos IS NULL"
            }
        return try database.fetchFlag(
            "SELECT EXISTS (SELECT 1 \(rows) AND \(fieldCondition))", [lists.map(\.id).jsonArray])
    }

    /// Returns the `FROM` and `WHERE` clauses for the members of `lists` that the partial index `index` covers. The
    /// parameter `?1` is a JSON array of the list IDs.
    private func makeMemberRowsClause(of lists: [TrackedList], index: String, indexCondition: String) throws -> String {
        let listCondition = "list_id IN (SELECT value FROM json_each(?1))"
        // The index is read up to the first member, so its worst case is the number of other accounts. Reading the
        // members costs the number of memberships.
        let otherAccountCount = try countListedAccounts() - (lists.map(\.memberCount).max() ?? 0)
        guard otherAccountCount < lists.reduce(0, { $0 + $1.memberCount }) else {
            return "FROM members CROSS JOIN accounts ON id = account_id WHERE \(listCondition) AND \(indexCondition)"
        }
        return """
            FROM accounts INDEXED BY \(index) WHERE \(indexCondition)
                AND EXISTS (SELECT 1 FROM members WHERE account_id = accounts.id AND +\(listCondition))
            """
    }

    private func fetchProfileAge(_ sql: String, _ arguments: [any Bindable]) throws -> ProfileAge {
        try database.fetchFirst(sql, arguments) {
            try ProfileAge(
                oldestCheckedAt: $0.optionalTimestamp("oldest"), hasUnfetchedProfiles: $0.flag("has_unfetched"))
        } ?? ProfileAge(hasUnfetchedProfiles: false)
    }
}
