import Model
import Query
import SQLite

extension Reader {
    static let accountColumns = """
        id, login, type, site_admin, node_id, html_url, avatar_url, \(Profile.columnNames.joined(separator: ", ")), is_gone,
        synced_at
        """
    private static let accountsWithSourcesSQL = """
        SELECT \(accountColumns), (
            SELECT group_concat(s.kind || ':' || s.subject, char(10))
            FROM members JOIN lists s ON s.id = list_id WHERE account_id = requested_id) AS sources
        FROM (SELECT value AS requested_id FROM json_each(?)) CROSS JOIN accounts ON id = requested_id
        """

    package func findAccount(id: Int) throws -> Account? { try fetchAccounts(ids: [id]).first }

    /// Returns the accounts in the order of `ids`, omitting IDs that are not cached.
    package func fetchAccounts(ids: [Int]) throws -> [Account] {
        try database.fetchAll(Self.accountsWithSourcesSQL, [ids.jsonArray]) { row in
            var account = try Account(&row)
            account.sources = try row.decodeSources("sources")
            return account
        }
    }

    package func findViewModel(accountID id: Int) throws -> AccountViewModel? {
        try findAccount(id: id).map { AccountViewModel(account: $0, avatarBytes: try fetchAvatar(of: id)) }
    }

    /// Returns the current holder of `login` or, if there is none, the account that was last renamed from `login`.
    package func findAccountID(login: String) throws -> Int? {
        try fetchHolderIDs(of: login).first ?? fetchFormerHolders(of: login).first?.id
    }

    package func fetchAvatar(of accountID: Int) throws -> [UInt8]? {
        try database.fetchFirst("SELECT image FROM avatars WHERE account_id = ?", [accountID]) { try $0.blob("image") }
    }

    package func fetchMemberships(of accountID: Int) throws -> [Membership] {
        try database.fetchAll(
            """
            SELECT l.kind, l.subject, p.kind AS pattern_kind, p.subject AS pattern_target,
                role, contributions, starred_at
            FROM members JOIN lists l ON l.id = list_id LEFT JOIN subscriptions p ON p.id = l.pattern_id
            WHERE account_id = ?
            """, [accountID]
        ) { row in
            try Membership(
                source: row.decodeSource(),
                parentPattern: row.decodeOptionalSource(kindColumn: "pattern_kind", targetColumn: "pattern_target"),
                attributes: row.decodeMembershipAttributes())
        }
    }

    /// Returns the account's previous logins, most recent first.
    package func fetchFormerLogins(of accountID: Int) throws -> [String] {
        try database.fetchTexts(
            "SELECT old FROM history WHERE account_id = ? AND kind = 'renamed' GROUP BY old ORDER BY max(id) DESC",
            [accountID]
        )
    }

    /// Returns the cached logins that start with `prefix`, sorted.
    package func fetchLogins(startingWith prefix: String, limit: Int) throws -> [String] {
        try database.fetchTexts(
            "SELECT DISTINCT login FROM accounts WHERE login >= ?1 AND login < ?1 || char(127) ORDER BY login LIMIT ?2",
            [prefix, limit]
        )
    }

    /// Returns the programming languages of the indexed accounts, in lowercase.
    package func fetchLanguages() throws -> [String] {
        try searchIndex.listLanguages()
    }

    /// Returns the IDs of the accounts that are cached with `login`, the most likely current holder first.
    func fetchHolderIDs(of login: String) throws -> [Int] {
        try database.fetchIntegers(
            """
            SELECT id FROM accounts WHERE login = ?
            ORDER BY is_gone, missing_since IS NOT NULL, max(login_since, coalesce(synced_at, 0)) DESC
            """, [login]
        )
    }

    /// Returns the accounts that were renamed from `login`, most recent first.
    package func fetchFormerHolders(of login: String) throws -> [(id: Int, renamedAt: Timestamp?)] {
        try database.fetchAll(
            "SELECT account_id, at FROM history WHERE kind = 'renamed' AND old = ? COLLATE NOCASE ORDER BY id DESC",
            [login]
        ) { try ($0.integer("account_id"), $0.timestamp("at")) }
    }
}

extension Account {
    /// Decodes `Reader.accountColumns`.
    init(_ row: inout Row) throws {
        let identity = try AccountIdentity(
            id: row.integer("id"), login: row.text("login"), type: AccountType(rawValue: row.text("type")),
            isSiteAdmin: row.flag("site_admin"), nodeID: row.optionalText("node_id"),
            htmlURL: row.optionalText("html_url"), avatarURL: row.optionalText("avatar_url"))
        try self.init(
            identity: identity, profile: Profile(&row), isGone: row.flag("is_gone"),
            syncedAt: row.optionalTimestamp("synced_at"))
    }
}
