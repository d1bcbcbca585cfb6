import Model
import SQLite

/// The stored state of a list that only the sync engine uses.
package struct ListSyncRecord: Sendable {
    package var state = ListState.baseline
    /// The time at which the list's latest baseline was complete.
    package var baselineAt: Timestamp?
    /// The `CredentialIdentity.key` of the token that the last successful scan used.
    package var credentialKey: String?
    /// The page at which the next scan starts, which is greater than 1 after an interrupted scan.
    package var nextPageNumber = 1
    package var scanStartedAt: Timestamp?
    /// The cached pages of the IDs of an organization's owners or a team's maintainers.
    package var privilegedMemberPages: [CachedPage<Int>] = []
    /// The cached pages of the teams with access to a repository, or nil if the grants are unknown.
    package var grantPages: [CachedPage<TeamGrant>]?
}

extension Reader {
    /// Returns the list's sync record, or an initial record if the list does not exist. The column `credential` is
    /// `credentialKey`, `reading_since` is `scanStartedAt`, and `leader_pages` is `privilegedMemberPages`.
    package func fetchSyncRecord(of listID: Int) throws -> ListSyncRecord {
        let sql = """
            SELECT state, coalesce(baseline_at, watched_since) AS baseline_at, credential, next_page, reading_since,
                leader_pages, grant_pages
            FROM lists WHERE id = ?
            """
        return try database.fetchFirst(sql, [listID]) { row in
            try ListSyncRecord(
                state: row.decodeJSON("state") ?? .baseline, baselineAt: row.optionalTimestamp("baseline_at"),
                credentialKey: row.optionalText("credential"),
                nextPageNumber: row.integer("next_page"), scanStartedAt: row.optionalTimestamp("reading_since"),
                privilegedMemberPages: row.decodeJSON("leader_pages") ?? [], grantPages: row.decodeJSON("grant_pages"))
        } ?? ListSyncRecord()
    }

    package func fetchCachedPages(of subscription: Subscription) throws -> [CachedPage<OwnedEntity>] {
        try database.fetchFirst("SELECT pages FROM subscriptions WHERE id = ?", [subscription.id]) {
            try $0.decodeJSON("pages") ?? []
        } ?? []
    }

    package func findPage(_ number: Int, of listID: Int) throws -> ListPage? {
        let sql = "SELECT \(Self.pageMetadataColumns), etag, has_more, ids FROM pages WHERE list_id = ? AND number = ?"
        return try database.fetchFirst(sql, [listID, number]) { row in
            var page = ListPage()
            page.metadata = try PageMetadata(&row)
            page.etag = try row.optionalText("etag")
            page.hasNextPage = try row.flag("has_more")
            page.accountIDs = try row.text("ids").dropFirst().dropLast().split(separator: ",").compactMap { Int($0) }
            return page
        }
    }

    package func fetchPageMetadata(of listID: Int) throws -> [PageMetadata] {
        try database.fetchAll(
            "SELECT \(Self.pageMetadataColumns) FROM pages WHERE list_id = ? ORDER BY number", [listID]
        ) {
            try PageMetadata(&$0)
        }
    }

    /// Returns the members that appear on none of the list's stored pages.
    package func fetchMembersMissingFromPages(of listID: Int) throws -> [ListedAccount] {
        let ids = try database.fetchIntegers(
            """
            SELECT account_id FROM members WHERE list_id = ?1
            AND account_id NOT IN (SELECT value FROM pages, json_each(ids) WHERE list_id = ?1)
            """, [listID]
        )
        return try fetchListedAccounts(ids, in: listID)
    }

    /// Returns the cached accounts among `ids`, each with its membership state in the list. The column `ending` holds a
    /// `MembershipEndReason`.
    package func fetchListedAccounts(_ ids: [Int], in listID: Int) throws -> [ListedAccount] {
        try database.fetchAll(
            """
            SELECT a.id, login, \(Self.availabilityColumns), starred_at,
                (SELECT ending FROM past_members p WHERE p.account_id = a.id AND +p.list_id = ?2 ORDER BY p.rowid DESC)
                    AS last_end_reason
            FROM json_each(?1) CROSS JOIN accounts a ON a.id = value
                LEFT JOIN members m ON m.list_id = ?2 AND m.account_id = a.id
            """, [ids.jsonArray, listID]
        ) { row in
            var account = try ListedAccount(id: row.integer("id"), login: row.text("login"))
            account.availability = try AccountAvailability(&row)
            account.starredAt = try row.optionalTimestamp("starred_at")
            account.lastEndReason = try row.decodeOptionalEnum("last_end_reason")
            return account
        }
    }

    /// Returns the roles of the members among `ids`, or of all members if `ids` is nil.
    package func fetchRolesByAccountID(of ids: [Int]? = nil, in listID: Int) throws -> [Int: Role?] {
        let accountCondition = ids == nil ? "?2 IS NULL" : "account_id IN (SELECT value FROM json_each(?2))"
        let sql = "SELECT account_id, role FROM members WHERE list_id = ?1 AND " + accountCondition
        let rows: [(Int, Role?)] = try database.fetchAll(sql, [listID, ids?.jsonArray]) {
            try ($0.integer("account_id"), $0.decodeOptionalEnum("role"))
        }
        return Dictionary(rows) { first, _ in first }
    }

    /// Returns the accounts that GitHub reports as not found and that are not yet marked as gone. The stored value
    /// `vanished` is `MembershipEndReason.accountNotFound`.
    package func fetchMissingAccounts() throws -> [MissingAccount] {
        try database.fetchAll(
            """
            SELECT id, \(Self.availabilityColumns),
                EXISTS (SELECT 1 FROM past_members WHERE account_id = a.id AND ending = 'vanished') AS was_removed,
                (SELECT json_group_array(list_id) FROM members WHERE account_id = a.id) AS list_ids
            FROM accounts a INDEXED BY missing_accounts WHERE missing_since IS NOT NULL AND NOT is_gone
            """
        ) { row in
            try MissingAccount(
                id: row.integer("id"), availability: AccountAvailability(&row),
                wasRemovedFromList: row.flag("was_removed"),
                listIDs: row.decodeJSON("list_ids") ?? [])
        }
    }

    /// Returns up to `limit` accounts to compare with a server's accounts of the same IDs, which reveals whether the
    /// cache came from that server. Accounts with a profile come first.
    package func sampleAccountsForServerCheck(limit: Int) throws -> [Account] {
        try fetchAccounts(
            ids: database.fetchIntegers(
                """
                SELECT id FROM (SELECT id, created_at FROM accounts WHERE missing_since IS NULL LIMIT 1000)
                ORDER BY created_at IS NULL LIMIT ?
                """, [limit]
            ))
    }

    /// Returns whether the account is on the denylist that `forget` maintains.
    package func isForgotten(_ id: Int) throws -> Bool {
        try database.fetchInteger("SELECT count(*) FROM forgotten WHERE account_id = ?", [id]) > 0
    }

    private static let pageMetadataColumns =
        "json_array_length(ids) AS row_count, first_key, last_key, standing, flaw, is_capped"
    /// An account that every list still returns, although its profile is not found, has not become invisible.
    private static let availabilityColumns = """
        a.type = 'User' AS is_user, a.synced_at IS NOT NULL AS has_profile, a.missing_since,
        CASE WHEN a.missing_since IS NULL OR a.is_gone
            OR EXISTS (SELECT 1 FROM past_members WHERE account_id = a.id AND ending = 'vanished')
            THEN a.visible_until END AS visible_until,
        a.returned_at
        """
}

extension PageMetadata {
    /// Decodes `Reader.pageMetadataColumns`. The column `standing` is `changeState`, and `flaw` is `defect`.
    fileprivate init(_ row: inout Row) throws {
        self.init()
        rowCount = try row.integer("row_count")
        let firstKey = try row.optionalInteger("first_key")
        let lastKey = try row.optionalInteger("last_key")
        if let firstKey, let lastKey, firstKey <= lastKey { keyRange = firstKey...lastKey }
        changeState = try row.decodeEnum("standing")
        defect = try row.decodeEnum("flaw")
        isCapped = try row.flag("is_capped")
    }
}

extension AccountAvailability {
    fileprivate init(_ row: inout Row) throws {
        self.init()
        isUser = try row.flag("is_user")
        hasProfile = try row.flag("has_profile")
        missingSince = try row.optionalTimestamp("missing_since")
        visibleUntil = try row.optionalTimestamp("visible_until")
        returnedAt = try row.optionalTimestamp("returned_at")
    }
}
