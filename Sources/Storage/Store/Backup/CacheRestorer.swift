import Glibc
import Model
import Posix
import SQLite

/// Replaces a cache with a backup. The new contents are prepared in a snapshot and installed in one atomic step.
package struct CacheRestorer {
    private let configuration: CacheConfiguration
    private let paths: CachePaths
    private let backupPath: String
    private var result = RestoreResult()

    /// Verifies the backup, waits for the sync lock, and replaces the cache. Root acts as the cache's owner once the
    /// backup is open, so the backup need not be readable by that owner.
    package static func restore(_ configuration: CacheConfiguration, from backupPath: String) throws -> RestoreResult {
        var restorer = CacheRestorer(
            configuration: configuration, paths: CachePaths(configuration.path), backupPath: backupPath)
        guard !restorer.paths.containsFile(at: backupPath) else { throw BackupError.isCacheFile(path: backupPath) }
        let backup = try restorer.attributingCorruptionToBackup { try CacheBackup.openBackup(at: backupPath) }
        try File.createDirectory(restorer.paths.directory, mode: 0o700)
        guard let ownerStatus = FileStatus(path: configuration.path) ?? FileStatus(path: restorer.paths.directory)
        else { throw SystemError(configuration.path) }
        try ownerStatus.runAsOwnerIfRoot { try restorer.replaceCache(with: backup) }
        return restorer.result
    }

    private mutating func replaceCache(with backup: Connection) throws {
        try CacheFile.requireOwnership(of: configuration.path)
        let snapshot = try attributingCorruptionToBackup {
            let snapshot = try CacheSnapshot(copying: backup, for: configuration.path)
            _ = try snapshot.verifyAndRemoveDamagedIndex()
            return snapshot
        }
        let lock = try CacheLock.syncing.acquire(for: configuration)
        defer { withExtendedLifetime(lock) {} }

        let isCacheIntact = try isCacheIntact(pageSize: snapshot.database.fetchInteger("PRAGMA page_size"))
        let retainedState = RetainedState(ofCacheAt: configuration.path)
        let backupCacheID = try Reader(database: snapshot.database).fetchText(for: .cacheID)
        try snapshot.rebuild(onEvent: configuration.onMaintenance) {
            result.forgottenAccountCount = try retainedState.apply(with: $0, backupCacheID: backupCacheID)
        }
        try snapshot.vacuum()
        result.accountCount = try Reader(database: snapshot.database).countListedAccounts()
        if isCacheIntact { try overwriteDatabase(with: snapshot) } else { try replaceFile(with: snapshot) }
    }

    /// Returns whether SQLite can copy pages of `pageSize` bytes into the cache. Throws if the path names a directory
    /// or another application's database.
    private func isCacheIntact(pageSize: Int) throws -> Bool {
        do {
            let database = try CacheFile.connectToExistingCache(at: configuration.path, repairsWAL: true).cache.database
            return try database.fetchInteger("PRAGMA page_size") == pageSize && database.findIntegrityProblems().isEmpty
        } catch CacheError.notFound, CacheError.schemaTooNew {
            return false
        } catch let error as SQLiteError where error.kind != .busy && error.kind != .walRecoveryPending {
            return false
        }
    }

    /// Installs `snapshot` with a write transaction, which open connections observe like any other commit.
    private mutating func overwriteDatabase(with snapshot: CacheSnapshot) throws {
        let cache = try CacheFile.connectWritable(to: configuration.path)
        do {
            let replacedCache = try cache.readSnapshot(for: configuration.path)
            try File.replaceAtomically(
                reserveReplacedCachePath(), attributes: fileAttributes, with: replacedCache.write)
        }
        try CommitID(of: cache.database).storeSuccessor(in: snapshot.database)
        try cache.database.execute("PRAGMA synchronous = FULL")
        try cache.database.replaceContents(with: snapshot.database)
        // The restore is committed. If the checkpoint fails, the data stays in the WAL until the next writer's checkpoint.
        _ = try? cache.checkpointWAL(timeout: .seconds(5))
    }

    /// Installs `snapshot` by renaming it over a cache that is missing or that SQLite cannot write.
    private mutating func replaceFile(with snapshot: CacheSnapshot) throws {
        try File.replaceAtomically(configuration.path, attributes: fileAttributes) { output in
            try snapshot.write(to: output)
            guard FileStatus(path: paths.database)?.byteCount ?? 0 > 0 else { return try paths.removeWALFiles() }
            let replacedPath = try reserveReplacedCachePath()
            // With a hard link, a file exists at the cache's path at all times. Some file systems have no hard links.
            if link(paths.database, replacedPath) != 0 { try File.move(paths.database, to: replacedPath) }
            try paths.moveWAL(to: CachePaths(replacedPath))
        }
        // A writable connection creates the WAL files, which a reader without write access cannot do.
        _ = try CacheFile.connectWritable(to: configuration.path)
    }

    private mutating func reserveReplacedCachePath() throws -> String {
        let replacedCaches = ReplacedCaches(ofCacheAt: configuration.path)
        let (path, earlierCopyPath) = try replacedCaches.makeUnusedPath(preserving: backupPath)
        try CachePaths(path).removeWALFiles()
        result.replacedCachePath = path
        result.earlierReplacedCachePath = earlierCopyPath
        return path
    }

    private var fileAttributes: File.Attributes {
        FileStatus(path: configuration.path).map(File.Attributes.copied) ?? .mode(configuration.fileMode)
    }

    private func attributingCorruptionToBackup<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let error as SQLiteError where [.corrupt, .notADatabase, .other].contains(error.kind) {
            throw BackupError.corruptBackup(path: backupPath, detail: error.message)
        }
    }
}
