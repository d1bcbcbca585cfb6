import Model
import SQLite

/// The effect that saving a profile or an avatar had on the cache.
package enum SaveOutcome: Sendable {
    case new, changed, unchanged
}

extension Writer {
    private static let identityColumns = ["login", "type", "site_admin", "node_id", "html_url", "avatar_url"]
    private static let insertAccountSQL = {
        let columns = ["id", "is_listed", "login_since"] + identityColumns
        let placeholders = columns.map { _ in "?" }
        return
            "INSERT INTO accounts (\(columns.joined(separator: ", "))) VALUES (\(placeholders.joined(separator: ", ")))"
    }()
    /// Updates every column except `login`, whose index would otherwise be rewritten each time. The statement also
    /// clears the ETag, which belongs to the old content.
    private static let updateAccountSQL = {
        let columns = identityColumns.dropFirst() + Profile.columnNames
        return "UPDATE accounts SET etag = NULL, \(columns.map { $0 + " = ?" }.joined(separator: ", ")) WHERE id = ?"
    }()

    /// Stores the result of a profile request that was sent at `requestedAt`, and records the resulting changes.
    @discardableResult
    package func saveProfile(
        _ result: ProfileFetchResult, of accountID: Int, requestedAt: Timestamp, at timestamp: Timestamp
    ) throws -> SaveOutcome {
        let storedRow = try database.fetchFirst(
            "SELECT \(Reader.accountColumns), checked_at FROM accounts WHERE id = ?", [accountID]
        ) {
            try (account: Account(&$0), checkedAt: $0.optionalTimestamp("checked_at"))
        }
        guard let (oldAccount, checkedAt) = storedRow else { return .unchanged }
        // Responses can arrive out of order, and an older response would be recorded as a reverted change.
        if let checkedAt, checkedAt > requestedAt, checkedAt <= timestamp { return .unchanged }
        if oldAccount.isGone && result != .notFound {
            try database.execute("UPDATE accounts SET is_gone = 0 WHERE id = ?", [accountID])
            try recordChange(.returned, of: accountID, at: timestamp)
        }

        switch result {
        case .notFound:
            try database.execute(
                """
                UPDATE accounts SET checked_at = ?1, missing_since = coalesce(missing_since, ?1), visible_until = synced_at
                WHERE id = ?2
                """, [requestedAt, accountID])
            return checkedAt == nil ? .new : .unchanged
        case .notModified:
            try markProfileSynced(accountID, at: requestedAt, etag: nil, avatarVersion: nil)
            return .unchanged
        case .found(let fetchedProfile):
            let outcome = try mergeProfile(into: oldAccount, from: fetchedProfile, at: timestamp)
            try markProfileSynced(
                accountID, at: requestedAt, etag: fetchedProfile.etag, avatarVersion: fetchedProfile.avatarVersion)
            return outcome
        }
    }

    package func markGone(_ accountID: Int, at timestamp: Timestamp) throws {
        try database.execute("UPDATE accounts SET is_gone = 1 WHERE id = ?", [accountID])
        try recordChange(.gone, of: accountID, at: timestamp)
    }

    func insertAccount(_ identity: AccountIdentity, at timestamp: Timestamp) throws {
        try database.execute(Self.insertAccountSQL, [identity.id, true, timestamp] + identity.columnValues)
    }

    /// Updates a cached account that appears in a list page. Returns true if `identity` shows that the profile is
    /// stale.
    func updateFromListRow(_ identity: AccountIdentity, at timestamp: Timestamp) throws -> Bool {
        let accountID = identity.id
        let sql = "SELECT login, synced_at, is_listed, missing_since, is_gone FROM accounts WHERE id = ?"
        let storedState = try database.fetchFirst(sql, [accountID]) { row in
            try (
                login: row.text("login"), hasProfile: row.optionalTimestamp("synced_at") != nil,
                isListed: row.flag("is_listed"), isMissing: row.optionalTimestamp("missing_since") != nil,
                isGone: row.flag("is_gone")
            )
        }
        guard let storedState else { return false }
        if !storedState.isListed { try database.execute("UPDATE accounts SET is_listed = 1 WHERE id = ?", [accountID]) }
        let wasNotFound = storedState.isGone || storedState.hasProfile && storedState.isMissing
        guard storedState.login != identity.login || wasNotFound else { return false }
        if !storedState.hasProfile && !wasNotFound, let oldAccount = try reader.findAccount(id: accountID) {
            try overwriteAccount(oldAccount, with: identity, oldAccount.profile, at: timestamp)
            return false
        }
        // A list page can be hours older than a profile, so a difference only schedules a profile check. Applying the
        // list's data could undo a rename or restore an account that is gone.
        try database.execute("UPDATE accounts SET checked_at = 0 WHERE id = ?", [accountID])
        return true
    }

    private func mergeProfile(
        into oldAccount: Account, from fetchedProfile: FetchedProfile, at timestamp: Timestamp
    ) throws -> SaveOutcome {
        let (identity, profile) = fetchedProfile.merged(into: oldAccount)
        let isFirstFetch = oldAccount.syncedAt == nil
        guard isFirstFetch || identity != oldAccount.identity || profile != oldAccount.profile else {
            return .unchanged
        }
        try overwriteAccount(oldAccount, with: identity, profile, at: timestamp)
        if isFirstFetch { return .new }
        for edit in profile.findEdits(since: oldAccount.profile) {
            try recordChange(
                .changed, of: oldAccount.id, field: edit.field, oldValue: edit.oldValue, newValue: edit.newValue,
                at: timestamp)
        }
        return .changed
    }

    private func overwriteAccount(
        _ oldAccount: Account, with identity: AccountIdentity, _ profile: Profile, at timestamp: Timestamp
    ) throws {
        let accountID = identity.id
        let login = identity.login
        try database.execute(
            Self.updateAccountSQL, identity.columnValues.dropFirst() + profile.columnValues + [accountID])
        guard login != oldAccount.login else { return }
        try database.execute(
            "UPDATE accounts SET login = ?, login_since = ? WHERE id = ?", [login, timestamp, accountID])
        try recordChange(
            .renamed, of: accountID, field: .login, oldValue: oldAccount.login, newValue: login, at: timestamp)
        if let userList = try reader.findList(kind: .user, entityID: accountID) {
            _ = try bindEntity(of: userList, to: SourceEntity(id: accountID, name: login), at: timestamp)
        }
    }

    private func markProfileSynced(
        _ accountID: Int, at timestamp: Timestamp, etag: String?, avatarVersion: String?
    ) throws {
        try database.execute(
            """
            UPDATE accounts SET checked_at = ?1, synced_at = ?1, etag = coalesce(?2, etag),
                returned_at = iif(missing_since IS NULL, returned_at, ?1), missing_since = NULL,
                is_avatar_version_current = is_avatar_version_current AND avatar_version IS ?3, avatar_version = ?3
            WHERE id = ?4
            """, [timestamp, etag, avatarVersion, accountID])
    }
}

extension AccountIdentity {
    fileprivate var columnValues: [any Bindable] { [login, type.rawValue, isSiteAdmin, nodeID, htmlURL, avatarURL] }
}
