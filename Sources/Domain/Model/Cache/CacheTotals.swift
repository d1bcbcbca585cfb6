/// The row counts and the size of a cache.
package struct CacheTotals: Hashable, Sendable {
    package let accountCount: Int
    package let avatarCount: Int
    /// The number of profiles that have never been fetched.
    package let pendingProfileCount: Int
    /// The number of avatars that have never been fetched.
    package let pendingAvatarCount: Int
    package let byteCount: Int

    package init(
        accountCount: Int, avatarCount: Int, pendingProfileCount: Int, pendingAvatarCount: Int, byteCount: Int
    ) {
        self.accountCount = accountCount
        self.avatarCount = avatarCount
        self.pendingProfileCount = pendingProfileCount
        self.pendingAvatarCount = pendingAvatarCount
        self.byteCount = byteCount
    }
}
