import Model
import Query
import SQLite

extension Reader {
    /// Returns the active teams whose `ORG/SLUG` starts with `ownerPrefix` and matches `wordPrefix`. Both arguments
    /// must be lowercase. A match directly after `ownerPrefix` ranks first, then one at the start of the slug, then one
    /// at a later word.
    package func searchTeams(ownerPrefix: String, wordPrefix: String, limit: Int) throws -> [TrackedList] {
        let listIDs = try database.fetchIntegers(
            """
            SELECT id, CASE
                WHEN instr(lower(subject), ?1 || ?2) = 1 THEN 1
                WHEN instr(lower(subject), '/' || ?2) THEN 2
                WHEN instr(lower(subject), '-' || ?2) OR instr(lower(subject), '_' || ?2)
                    OR instr(lower(subject), ':' || ?2) THEN 3 END AS rank
            FROM lists WHERE kind = 'team' AND retired_at IS NULL AND instr(lower(subject), ?1) = 1 AND rank
            ORDER BY rank, subject LIMIT ?3
            """, [ownerPrefix, wordPrefix, limit]
        )
        return try listIDs.compactMap(findList(id:))
    }

    /// Returns the distinct lowercase prefixes, of `length` characters, of the team slugs under `ownerPrefix`, which is
    /// `ORG/`.
    package func fetchSlugPrefixes(ownerPrefix: String, length: Int) throws -> [String] {
        try database.fetchTexts(
            """
            SELECT DISTINCT substr(lower(subject), length(?1) + 1, ?2) FROM lists
            WHERE kind = 'team' AND retired_at IS NULL AND instr(lower(subject), ?1) = 1
            """, [ownerPrefix, length]
        )
    }

    /// Returns up to `limit` members, maintainers first and then by login. Accounts that are gone are excluded.
    package func fetchFirstMembers(of team: TrackedList, limit: Int) throws -> [AccountViewModel] {
        let rows: [(id: Int, role: Role?)] = try database.fetchAll(
            """
            SELECT id, role FROM members CROSS JOIN accounts ON id = account_id WHERE list_id = ? AND NOT is_gone
            ORDER BY role IS NOT 'maintainer', login LIMIT ?
            """, [team.id, limit]
        ) { try ($0.integer("id"), $0.decodeOptionalEnum("role")) }
        return try zip(fetchAccounts(ids: rows.map(\.id)), rows).map { account, row in
            var viewModel = AccountViewModel(account: account)
            viewModel.membershipAttributes.role = row.role
            return viewModel
        }
    }
}
