/// A failure to open a cache or to find a source in it.
package enum CacheError: Error, Equatable {
    case notFound(path: String)
    /// The file is not a regular file, or is a database of another application.
    case notACache(path: String)
    case schemaTooNew(path: String, version: Int, supportedVersion: Int)
    /// The cache has an old schema, and only `owner` can migrate it. `owner` is nil if the current user owns the file.
    case needsMigration(path: String, owner: String?)
    /// The search index is unreadable, and this process has no write access. `owner` is nil if the current user owns
    /// the file.
    case indexNeedsRebuild(path: String, owner: String?)
    /// The search index was found corrupt after part of the result had been output. The index has been rebuilt.
    case indexRebuiltDuringOutput(path: String)
    /// The search index was stale or corrupt again immediately after a repair.
    case indexUnreadableAfterRepair(path: String)
    /// The cache cannot be opened for writing, because only `owner` may write to it.
    case ownedByAnotherUser(path: String, owner: String)
    /// The current user has no read permission. `group` is the group that has read permission, if any.
    case unreadable(path: String, group: String?)
    /// The path is an additional hard link to a cache, so a writer would not share the cache's WAL and locks.
    case hardLink(path: String)
    /// Another file took the cache's path while this process had the cache open for writing.
    case replacedWhileOpen(path: String)
    case sourceNotTracked(Source, trackedSources: [Source])
    case sourceRetired(Source, at: Timestamp)
    /// The WAL still contains erased data, because an open read transaction blocks the checkpoint.
    case checkpointBlocked(path: String)
}
