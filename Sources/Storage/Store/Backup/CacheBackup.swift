import Model
import Posix
import SQLite

/// Writes a backup of a cache. It does not change the cache's data, so it needs neither write access nor the sync lock.
package enum CacheBackup {
    /// Atomically creates a verified copy at `backupPath`, without any bytes of erased accounts.
    package static func create(at backupPath: String, of configuration: CacheConfiguration) throws -> BackupResult {
        let (cache, _) = try CacheFile.connectToExistingCache(at: configuration.path)
        guard !CachePaths(cache.path).containsFile(at: backupPath) else {
            throw BackupError.isCacheFile(path: backupPath)
        }
        let hasEarlierBackup = try checkDestination(backupPath, cacheID: cache.read { try $0.fetchText(for: .cacheID) })
        let dataVersion = try cache.read { try $0.readDataVersion() }
        defer { cache.checkpointIfBlockedByRead(since: dataVersion) }
        let snapshot = try makeVerifiedSnapshot(of: cache, for: backupPath, onEvent: configuration.onMaintenance)
        let accountCount = try snapshot.database.fetchInteger("SELECT count(*) FROM accounts WHERE is_listed")
        try File.replaceAtomically(backupPath, attributes: .mode(0o600)) { output in
            try snapshot.write(to: output)
            try CachePaths(backupPath).removeWALFiles()
        }
        return BackupResult(accountCount: accountCount, replacedEarlierBackup: hasEarlierBackup)
    }

    /// Opens a file that is not the live cache, without creating WAL files beside it. Throws `BackupError.notABackup`
    /// unless the file is a cache.
    static func openBackup(at path: String) throws -> Connection {
        guard let fileStatus = FileStatus(path: path) else { throw SystemError(path) }
        guard fileStatus.isRegularFile else { throw BackupError.notABackup(path: path) }
        // SQLite does not report why a file cannot be opened.
        _ = try File(path: path)
        do {
            let database = try Connection.openWithOwnWAL(at: path)
            guard try Schema.current.readVersion(of: database) > 0 else { throw CacheError.notACache(path: path) }
            return database
        } catch CacheError.notACache {
            throw BackupError.notABackup(path: path)
        } catch let error as SQLiteError where error.kind == .notADatabase {
            throw BackupError.notABackup(path: path)
        }
    }

    private static func makeVerifiedSnapshot(
        of cache: CacheFile, for backupPath: String, onEvent: (MaintenanceEvent) -> Void
    ) throws -> CacheSnapshot {
        do {
            let snapshot = try cache.readSnapshot(for: backupPath)
            let hadDamagedIndex = try snapshot.verifyAndRemoveDamagedIndex()
            // In all other cases the backup keeps an older format, so that the previous release can still open it.
            if try hadDamagedIndex || Reader(database: snapshot.database).fetchText(for: .needsPurge) != nil {
                try snapshot.rebuild(onEvent: onEvent)
            }
            try snapshot.vacuum()
            return snapshot
        } catch let error as SQLiteError where error.kind == .corrupt {
            throw SQLiteError(corruption: error.message, path: cache.path)
        }
    }

    /// Returns whether `path` holds an earlier backup of the cache `cacheID`, or of an older format. Throws if it holds any other data.
    private static func checkDestination(_ path: String, cacheID: String?) throws -> Bool {
        guard let fileStatus = FileStatus(path: path) else { return false }
        if fileStatus.isRegularFile && fileStatus.byteCount == 0 { return false }
        guard !CacheLock.syncing.isHeld(on: path), !CacheLock.daemon.isHeld(on: path), !CachePaths(path).hasNonEmptyWAL
        else {
            throw BackupError.destinationInUse(path: path)
        }
        let earlierCacheID: String?
        do {
            earlierCacheID = try Reader(database: openBackup(at: path)).fetchText(for: .cacheID)
        } catch let error where !(error is SystemError) {
            throw BackupError.destinationExists(path: path)
        }
        guard let earlierCacheID else {
            // A file of an older format has no ID, but it has a lock file if it was ever synced.
            guard FileStatus.isAbsent(CachePaths(path).lock) else { throw BackupError.destinationInUse(path: path) }
            return true
        }
        guard earlierCacheID == cacheID else { throw BackupError.destinationOfAnotherCache(path: path) }
        return true
    }
}

extension CacheFile {
    /// Returns a copy of the cache in the directory of `destinationPath`.
    func readSnapshot(for destinationPath: String) throws -> CacheSnapshot {
        try read { _ in
            // The query starts the read transaction here, where a pending WAL recovery is retried.
            _ = try readSchemaVersion()
            return try CacheSnapshot(copying: database, for: destinationPath)
        }
    }
}

extension Connection {
    /// Opens the database at `path` read-only. The WAL is used only if it holds commits to this database.
    static func openWithOwnWAL(at path: String) throws -> Connection {
        let paths = CachePaths(path)
        let usesWAL = try paths.hasNonEmptyWAL && WALState(of: paths) == .valid
        return try Connection(path: path, isReadOnly: true, isImmutable: !usesWAL)
    }
}
