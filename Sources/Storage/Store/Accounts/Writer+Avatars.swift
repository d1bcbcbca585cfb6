import Model
import SQLite

extension Writer {
    /// Stores the result of an avatar request. If the avatar is unavailable, the cached image is kept.
    @discardableResult
    package func saveAvatar(
        _ result: AvatarFetchResult, for job: AvatarJob, at timestamp: Timestamp
    ) throws -> SaveOutcome {
        let accountID = job.id
        let isAvailable = if case .unavailable = result { false } else { true }
        let accountExists =
            try database.execute(
                """
                UPDATE accounts SET avatar_checked_at = ?1, has_avatar = has_avatar OR ?2,
                    is_avatar_version_current = ?2 AND coalesce(avatar_version = ?3, 0)
                WHERE id = ?4
                """, [timestamp, isAvailable, job.version, accountID]) > 0
        guard accountExists, case .image(let image, let etag) = result else { return .unchanged }

        let oldImage = try reader.fetchAvatar(of: accountID)
        try database.execute("REPLACE INTO avatars VALUES (?, ?, ?)", [accountID, etag, image])
        guard let oldImage else { return .new }
        guard oldImage != image else { return .unchanged }
        try recordChange(.changed, of: accountID, field: .avatar, at: timestamp)
        return .changed
    }
}
