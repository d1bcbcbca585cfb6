import Model
import SQLite

/// The stored values that are needed to request an account's profile.
package struct ProfileJob: Hashable, Sendable {
    package let id: Int
    /// The GraphQL node ID, or nil if the account is not a user, because GraphQL returns complete profiles only for
    /// users.
    package let nodeID: String?
    package let etag: String?
}

/// The stored values that are needed to request an account's avatar.
package struct AvatarJob: Hashable, Sendable {
    package let id: Int
    package let url: String?
    package let version: String?
    package let etag: String?
}

/// The queue of profiles and avatars that one pass must check. Each job is dequeued once: accounts that were never
/// checked come first, then the least recently checked. The queue is a temporary table, which keeps memory use bounded.
package final class WorkQueue {
    /// The type of request that a job needs.
    package enum JobKind: Int, Sendable {
        case batchedProfiles, singleProfiles, avatars
    }

    /// Whether new profile jobs for users are enqueued as `batchedProfiles`.
    package var usesBatches: Bool
    private let database: Connection
    private let profileDueCondition: String
    private let avatarDueCondition: String

    /// Creates an empty queue. A profile or avatar that was last checked before `cutoff` is due.
    package init(in batch: WriteBatch, cutoff: Timestamp, now: Timestamp, usesBatches: Bool) throws {
        database = batch.reader.database
        self.usesBatches = usesBatches
        let cutoffMilliseconds = cutoff.milliseconds
        let weekAgoMilliseconds = (now - .days(7)).milliseconds
        // A check timestamp later than now was written with an incorrect clock, so the check is due again.
        let nowMilliseconds = now.milliseconds
        // Some bots and mannequins appear in lists but never have a profile, so they are rechecked at most weekly.
        profileDueCondition = """
            (checked_at IS NULL OR checked_at = 0 OR checked_at > \(nowMilliseconds)
            OR checked_at < iif(synced_at IS NULL AND type != 'User',
                \(min(cutoffMilliseconds, weekAgoMilliseconds)), \(cutoffMilliseconds)))
            """
        avatarDueCondition = """
            NOT is_gone AND (avatar_checked_at IS NULL OR avatar_checked_at > \(nowMilliseconds)
            OR (avatar_checked_at < checked_at OR synced_at IS NULL AND avatar_checked_at < \(cutoffMilliseconds))
                AND NOT (is_avatar_version_current AND avatar_checked_at > \(weekAgoMilliseconds)))
            """
        // `rank` is the time of the last check, which orders the jobs. A NULL `rank` marks a dequeued job. The row
        // remains, so that the job cannot be enqueued twice.
        try database.execute(
            script: """
                DROP TABLE IF EXISTS temp.work;
                CREATE TEMP TABLE work (
                    is_avatar, id, kind, rank, PRIMARY KEY (is_avatar, id)
                ) WITHOUT ROWID;
                CREATE INDEX temp.work_in_order ON work (kind, rank, id) WHERE rank IS NOT NULL;
                """)
    }

    /// Enqueues the due profiles of the lists' members. `maxRefreshCount` limits, across the whole pass, the number of
    /// profiles that have been checked before.
    package func enqueueProfiles(ofLists listIDs: [Int], maxRefreshCount: Int?) throws {
        let condition = "\(Self.makeMembershipCondition(for: listIDs)) AND \(profileDueCondition)"
        guard let maxRefreshCount else { return try enqueueProfiles(where: condition) }
        try enqueueProfiles(where: "\(condition) AND coalesce(checked_at, 0) = 0")
        let previousProfileCount = enqueuedProfileCount
        let notEnqueuedCondition = "NOT EXISTS (SELECT 1 FROM work w WHERE w.is_avatar = 0 AND w.id = accounts.id)"
        try enqueueProfiles(
            where: "\(condition) AND checked_at > 0 AND \(notEnqueuedCondition) ORDER BY checked_at LIMIT ?",
            [max(maxRefreshCount - enqueuedRefreshCount, 0)])
        enqueuedRefreshCount += enqueuedProfileCount - previousProfileCount
    }

    package func enqueueProfiles(_ accountIDs: [Int]) throws {
        try enqueueProfiles(where: "\(Self.idInArrayCondition) AND \(profileDueCondition)", [accountIDs.jsonArray])
    }

    package func enqueueAvatars(ofLists listIDs: [Int]) throws {
        try enqueueAvatars(where: Self.makeMembershipCondition(for: listIDs))
    }

    package func enqueueAvatars(_ accountIDs: [Int]) throws {
        try enqueueAvatars(where: "\(Self.idInArrayCondition) AND is_listed", [accountIDs.jsonArray])
    }

    /// Dequeues up to `maxCount` account IDs, or none if fewer than `minCount` jobs are pending.
    package func dequeueAccountIDs(for kind: JobKind, maxCount: Int, minCount: Int = 1) throws -> [Int] {
        let accountIDs = try database.fetchIntegers(
            "SELECT id FROM work WHERE kind = ? AND rank IS NOT NULL ORDER BY rank, id LIMIT ?",
            [kind.rawValue, maxCount]
        )
        guard accountIDs.count >= minCount else { return [] }
        try database.execute(
            "UPDATE work SET rank = NULL WHERE is_avatar = ? AND \(Self.idInArrayCondition)",
            [kind == .avatars, accountIDs.jsonArray])
        return accountIDs
    }

    /// Converts all pending batched profile jobs to single requests.
    package func stopBatching() throws {
        usesBatches = false
        try database.execute(
            "UPDATE work SET kind = ? WHERE kind = ?",
            [JobKind.singleProfiles.rawValue, JobKind.batchedProfiles.rawValue])
    }

    package func fetchProfileJobs(_ accountIDs: [Int]) throws -> [ProfileJob] {
        try database.fetchAll(
            "SELECT id, iif(type = 'User', node_id, NULL) AS user_node_id, etag FROM accounts WHERE \(Self.idInArrayCondition)",
            [accountIDs.jsonArray]
        ) { row in
            try ProfileJob(
                id: row.integer("id"), nodeID: row.optionalText("user_node_id"), etag: row.optionalText("etag"))
        }
    }

    package func fetchAvatarJob(_ id: Int) throws -> AvatarJob? {
        let sql =
            "SELECT avatar_url, avatar_version, avatars.etag FROM accounts LEFT JOIN avatars ON account_id = id WHERE id = ?"
        return try database.fetchFirst(sql, [id]) { row in
            try AvatarJob(
                id: id, url: row.optionalText("avatar_url"), version: row.optionalText("avatar_version"),
                etag: row.optionalText("etag"))
        }
    }

    package private(set) var enqueuedProfileCount = 0
    package private(set) var enqueuedAvatarCount = 0
    private var enqueuedRefreshCount = 0

    private static let idInArrayCondition = "id IN (SELECT value FROM json_each(?))"

    private static func makeMembershipCondition(for listIDs: [Int]) -> String {
        "id IN (SELECT account_id FROM members WHERE list_id IN (\(listIDs.map(String.init).joined(separator: ","))))"
    }

    private func enqueueProfiles(where condition: String, _ arguments: [any Bindable] = []) throws {
        let batchedKind = JobKind.batchedProfiles.rawValue
        let singleKind = JobKind.singleProfiles.rawValue
        let kindExpression =
            usesBatches ? "iif(type = 'User' AND node_id IS NOT NULL, \(batchedKind), \(singleKind))" : "\(singleKind)"
        enqueuedProfileCount += try database.execute(
            """
            INSERT OR IGNORE INTO work SELECT 0, id, \(kindExpression), coalesce(checked_at, 0)
            FROM accounts WHERE \(condition)
            """, arguments)
    }

    private func enqueueAvatars(where condition: String, _ arguments: [any Bindable] = []) throws {
        enqueuedAvatarCount += try database.execute(
            """
            INSERT OR IGNORE INTO work SELECT 1, id, \(JobKind.avatars.rawValue), coalesce(avatar_checked_at, 0)
            FROM accounts WHERE \(condition) AND \(avatarDueCondition)
            """, arguments)
    }
}
