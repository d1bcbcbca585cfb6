import Glibc
import Model
import Posix
import SQLite
import SearchIndex

/// Migrations, search index rebuilds and deferred checkpoints. Each operation holds the sync lock.
extension CacheFile {
    /// Opens the cache for reading. First migrates it and updates its search index, if either is needed and the current
    /// user has write access.
    package static func openAfterMaintenance(_ configuration: CacheConfiguration) throws -> CacheFile {
        let path = configuration.path
        let (cache, version) = try connectToExistingCache(at: path, repairsWAL: isWritable(path))
        if try isWritable(path) && cache.needsMaintenance() {
            try connectWritable(to: path).performMaintenance(configuration, forcesRebuild: false)
        } else if version == Schema.current.migrationScripts.count {
            // Reusing the connection avoids parsing the schema a second time.
            return cache
        }
        return try openForReading(at: path)
    }

    /// Makes the search index readable after `error`. Throws `CacheError.indexNeedsRebuild` without write access.
    package static func repairIndex(after error: SearchIndexError, _ configuration: CacheConfiguration) throws {
        let path = configuration.path
        guard isWritable(path) else { throw CacheError.indexNeedsRebuild(path: path, owner: findOtherOwner(of: path)) }
        let isCorrupt = error == .corrupt || error == .corruptAfterOutput
        try connectWritable(to: path).performMaintenance(configuration, forcesRebuild: isCorrupt)
    }

    /// Checkpoints the WAL if another process committed during the read that began at `dataVersion`. That read blocked
    /// the writer's checkpoint, and without a checkpoint the main file alone would lack the commit.
    package func checkpointIfBlockedByRead(since dataVersion: Int) {
        guard !database.isImmutable, paths.hasNonEmptyWAL, !database.hasMoved, Self.isWritable(path) else { return }
        // A failure is not an error of the read: the data stays in the WAL, and the next writer checkpoints it.
        guard let currentDataVersion = try? read({ try $0.readDataVersion() }), currentDataVersion != dataVersion,
            let lock = try? CacheLock.syncing.tryAcquire(on: path)
        else { return }
        withExtendedLifetime(lock) { _ = try? Self.connectWritable(to: path).checkpointWAL(timeout: .zero) }
    }

    /// Returns the owner of the file, or nil if that is the current user.
    static func findOtherOwner(of path: String) -> String? {
        FileStatus(path: path).flatMap { $0.isOwnedByCurrentUser ? nil : $0.ownerName }
    }

    /// Migrates the schema and updates the search index in one transaction, so that a killed process or a full disk
    /// leaves the old cache intact. Waits for the sync lock.
    func performMaintenance(_ configuration: CacheConfiguration, forcesRebuild: Bool) throws {
        // The process that holds the lock may do the same work, so the need is checked again after each wait.
        let lock = try CacheLock.syncing.acquire(for: configuration) { try forcesRebuild || needsMaintenance() }
        guard let lock else { return }
        defer { withExtendedLifetime(lock) {} }
        guard !isReplaced else { throw CacheError.replacedWhileOpen(path: path) }
        func runTransaction() throws {
            try database.withTransaction(isWriting: true) {
                try migrateAndUpdateIndex(forcesRebuild: forcesRebuild, onEvent: configuration.onMaintenance)
                try CommitID.advance(in: database)
            }
        }
        do {
            try runTransaction()
        } catch let error as SQLiteError where error.kind == .corrupt {
            guard try findDamage().isRepairable else { throw error }
            try removeDamagedIndex()
            try runTransaction()
        }
        try checkpointWAL()
    }

    /// Returns whether a blob or a page of the search index is missing or damaged.
    func hasCorruptIndex() throws -> Bool {
        do {
            try read { _ in try searchIndex.verifyChecksums() }
            return false
        } catch is SearchIndexError {
            return true
        } catch let error as SQLiteError where error.kind == .corrupt {
            return true
        }
    }

    private static func isWritable(_ path: String) -> Bool {
        FileStatus(path: path)?.isOwnedByCurrentUser == true && access(path, W_OK) == 0
    }

    private func needsMaintenance() throws -> Bool {
        guard try read({ _ in try readSchemaVersion() }) == Schema.current.migrationScripts.count else { return true }
        do {
            return try read { _ in try searchIndex.readStatus() != .current }
        } catch let error as SQLiteError where error.kind == .corrupt {
            return true
        }
    }

    func migrateAndUpdateIndex(forcesRebuild: Bool, onEvent: (MaintenanceEvent) -> Void) throws {
        let version = try readSchemaVersion()
        let needsMigration = version < Schema.current.migrationScripts.count
        let accountCount = try version == 0 ? 0 : database.fetchInteger("SELECT count(*) FROM accounts")
        if needsMigration {
            onEvent(.migrationStarted(accountCount: accountCount))
            try Schema.current.applyMigrations(to: database)
        }
        if try forcesRebuild || searchIndex.needsRebuild() {
            if !needsMigration { onEvent(.indexRebuildStarted(accountCount: accountCount)) }
            try searchIndex.rebuild { onEvent(.progress(indexedCount: $0, accountCount: accountCount)) }
        }
        guard !needsMigration else { return }
        // Another client may have changed memberships. If that client also dropped a trigger, `search_pending` does not
        // show the change, so the totals are always recomputed.
        try Writer(database: database).recomputeMembershipTotals()
        try searchIndex.update()
    }
}
