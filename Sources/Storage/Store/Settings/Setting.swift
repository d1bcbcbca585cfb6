import Model
import SQLite

/// A key of the `settings` table. The raw values are stored and must not change.
package enum Setting: String {
    /// A random identifier that the cache shares only with its copies. Formats 1 and 2 have none.
    case cacheID = "cache_id"
    case host = "host"
    /// The API root URL that was last confirmed to belong to the cache's server.
    case apiRootURL = "address"
    /// The ID of the account that `@me` resolves to.
    case currentUserID = "viewer_id"
    /// The `CredentialIdentity.key` of the token that `@me` was resolved with.
    case currentUserCredentialKey = "viewer_credential"
    /// The rate limiter's state, as JSON.
    case rateLimiterState = "rate_limits"
    /// Present if the last sync that received a response from GitHub used a token.
    case wasTokenUsed = "used_token"
    /// The `CredentialIdentity` of the last token that a sync used, as JSON.
    case credentialIdentity = "credential_identity"
    /// The expiry of that token. Absent if GitHub reports none, or if the token is renewed automatically.
    case tokenExpiresAt = "token_expires_at"
    case rejectedTokenDigest = "rejected_credential"
    case tokenRejectedAt = "rejected_at"
    /// The start timestamp of a pass that has not finished.
    case unfinishedPassStartedAt = "unfinished_pass"
    case unfinishedPassCredentialKey = "unfinished_credential"
    /// The reason that the last `sync` was incomplete. A later complete pass clears the value.
    case syncProblem = "sync_problem"
    /// The start timestamp of the last daemon whose configured sources were tracked.
    case daemonStartedAt = "daemon_start"
    case daemonNextPassAt = "daemon_next_pass"
    case daemonProblem = "daemon_problem"
    /// The milliseconds by which GitHub's clock was ahead of the local clock in the last pass, if they disagreed.
    case clockOffset = "clock_offset"
    /// The IDs of the last two commits. See `CommitID`.
    case commitIDs = "commit_ids"
    /// Present while the file may contain bytes of an erased account.
    case needsPurge = "needs_scrub"
}

extension Reader {
    package func fetchText(for setting: Setting) throws -> String? {
        try database.fetchTexts("SELECT value FROM settings WHERE key = ?", [setting.rawValue]).first
    }

    /// Throws if the stored JSON is not a `Value`, unless `fallback` is given.
    package func fetchJSON<Value: Decodable>(for setting: Setting, fallback: Value? = nil) throws -> Value? {
        let sql = "SELECT value AS \(setting.rawValue) FROM settings WHERE key = ?"
        return try database.fetchFirst(sql, [setting.rawValue]) {
            try $0.decodeJSON(setting.rawValue, fallback: fallback)
        } ?? nil
    }

    package func fetchInteger(for setting: Setting) throws -> Int? {
        guard let text = try fetchText(for: setting) else { return nil }
        guard let number = Int(text) else {
            throw SQLiteError(invalidValue: text, column: setting.rawValue, path: database.path)
        }
        return number
    }

    package func fetchTimestamp(for setting: Setting) throws -> Timestamp? {
        try fetchInteger(for: setting).map { Timestamp(milliseconds: $0) }
    }

    /// Returns the number of accounts that are in at least one list.
    package func countListedAccounts() throws -> Int { try searchIndex.readListedCount() }
}

extension Writer {
    package func setText(for setting: Setting, to text: String?) throws {
        guard let text else {
            try database.execute("DELETE FROM settings WHERE key = ?", [setting.rawValue])
            return
        }
        try database.execute(
            "INSERT INTO settings VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 WHERE value IS NOT ?2",
            [setting.rawValue, text])
    }

    package func setJSON(for setting: Setting, to value: (some Encodable)?) throws {
        try setText(for: setting, to: encodeJSON(value))
    }

    package func setTimestamp(for setting: Setting, to timestamp: Timestamp?) throws {
        try setText(for: setting, to: timestamp.map { String($0.milliseconds) })
    }
}

extension Reader {
    /// Returns the quotas in the stored state of the rate limiter.
    package func fetchQuotas() throws -> [RateLimitResource: Quota] {
        let state: RateLimitState? = try fetchJSON(for: .rateLimiterState)
        return state?.quotas ?? [:]
    }
}

/// The part of `Setting.rateLimiterState` that is read outside a sync.
private struct RateLimitState: Decodable {
    let quotas: [RateLimitResource: Quota]

    private enum CodingKeys: String, CodingKey {
        case quotas = "quotas"
    }
}
