/// The outcome of `backup`.
package struct BackupResult: Hashable, Sendable {
    package let accountCount: Int
    package let replacedEarlierBackup: Bool

    package init(accountCount: Int, replacedEarlierBackup: Bool) {
        self.accountCount = accountCount
        self.replacedEarlierBackup = replacedEarlierBackup
    }
}

/// The outcome of `restore`.
package struct RestoreResult: Hashable, Sendable {
    package var accountCount: Int = 0
    /// The number of accounts in the backup that were erased because the replaced cache had forgotten them. Nil if that
    /// cache was missing or unreadable, or was not the one that was backed up.
    package var forgottenAccountCount: Int?
    /// The path at which the replaced cache is kept, or nil if there was no cache.
    package var replacedCachePath: String?
    /// The new path of the file that an earlier restore had left at `replacedCachePath`.
    package var earlierReplacedCachePath: String?

    package init() {}
}
