import Model
import SQLite

/// The properties of an account that are needed to resolve a login.
package struct LoginHolder: Hashable, Sendable {
    package var id: Int
    package var login: String
    package var isOrganization: Bool
    package var isGone = false
    /// Whether the account is in at least one list. Syncs refresh only such accounts.
    package var isListed = true
    /// The time at which the account was first seen with `login`.
    package var heldSince: Timestamp?
}

extension LoginHolder {
    /// Creates a holder from an `identity` that was just fetched from GitHub.
    package init(_ identity: AccountIdentity) {
        self.init(id: identity.id, login: identity.login, isOrganization: identity.isOrganization)
    }
}

extension Reader {
    package func findLoginHolder(id: Int) throws -> LoginHolder? {
        try database.fetchFirst(
            """
            SELECT login, type = 'Organization' AS is_organization, is_gone, is_listed, login_since
            FROM accounts WHERE id = ?
            """, [id]
        ) { row in
            try LoginHolder(
                id: id, login: row.text("login"), isOrganization: row.flag("is_organization"),
                isGone: row.flag("is_gone"), isListed: row.flag("is_listed"), heldSince: row.timestamp("login_since"))
        }
    }

    /// Returns the accounts that are cached with `login`, the most likely current holder first.
    package func fetchLoginHolders(of login: String) throws -> [LoginHolder] {
        try fetchHolderIDs(of: login).compactMap { try findLoginHolder(id: $0) }
    }

    /// Returns the account's role in each list that contains the account.
    package func fetchRolesByListID(of accountID: Int) throws -> [Int: Role?] {
        let rows: [(Int, Role?)] = try database.fetchAll(
            "SELECT list_id, role FROM members WHERE account_id = ?", [accountID]
        ) {
            try ($0.integer("list_id"), $0.decodeOptionalEnum("role"))
        }
        return Dictionary(rows) { first, _ in first }
    }

    /// Returns the forgotten accounts that may be members of `list`: those on its stored pages, or all if it has no
    /// stored pages.
    package func fetchForgottenIDs(in list: TrackedList) throws -> [Int] {
        try database.fetchIntegers(
            """
            SELECT account_id FROM forgotten WHERE NOT EXISTS (SELECT 1 FROM pages WHERE list_id = ?1)
            OR account_id IN (SELECT value FROM pages, json_each(ids) WHERE list_id = ?1)
            """, [list.id]
        )
    }
}
