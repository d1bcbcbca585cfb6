import Model
import Posix
import SQLite

extension Reader {
    package func fetchTotals() throws -> CacheTotals {
        let counts = try database.fetchFirst(
            """
            SELECT coalesce(sum(has_avatar), 0) AS avatar_count,
                coalesce(sum(checked_at IS NULL), 0) AS pending_profile_count,
                coalesce(sum(avatar_checked_at IS NULL), 0) AS pending_avatar_count
            FROM accounts NOT INDEXED WHERE is_listed
            """
        ) { row in
            try (
                avatarCount: row.integer("avatar_count"), pendingProfileCount: row.integer("pending_profile_count"),
                pendingAvatarCount: row.integer("pending_avatar_count")
            )
        }
        return CacheTotals(
            accountCount: try countListedAccounts(), avatarCount: counts?.avatarCount ?? 0,
            pendingProfileCount: counts?.pendingProfileCount ?? 0,
            pendingAvatarCount: counts?.pendingAvatarCount ?? 0,
            byteCount: [database.path, CachePaths(database.path).wal].reduce(0) {
                $0 + (FileStatus(path: $1)?.byteCount ?? 0)
            }
        )
    }

    package func hasAccounts() throws -> Bool { try database.fetchFlag("SELECT EXISTS (SELECT 1 FROM accounts)") }
}
