/// The reason that `backup` or `restore` refused a file. Neither the file nor the cache was modified.
package enum BackupError: Error, Equatable {
    /// `path` is the cache itself or one of its WAL and lock files.
    case isCacheFile(path: String)
    /// `backup` would overwrite a file that is not an earlier backup.
    case destinationExists(path: String)
    /// `backup` would overwrite a file that is synced as a cache.
    case destinationInUse(path: String)
    /// `backup` would overwrite a backup of another cache, whose history may exist nowhere else.
    case destinationOfAnotherCache(path: String)
    /// The file to restore is empty, or is not a cache.
    case notABackup(path: String)
    /// The file to restore is corrupt. `detail` is SQLite's description.
    case corruptBackup(path: String, detail: String)
}
