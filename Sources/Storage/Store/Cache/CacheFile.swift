import Glibc
import Model
import Posix
import SQLite
import SearchIndex

/// A connection to a cache, which provides a `Reader` or a `Writer` for the duration of a transaction.
package final class CacheFile {
    let database: Connection

    init(_ database: Connection) { self.database = database }

    package var path: String { database.path }
    /// A handle with which another thread can cancel the SQL statement that is running on this connection.
    package var interruptHandle: InterruptHandle { InterruptHandle(database) }
    var paths: CachePaths { CachePaths(path) }
    var searchIndex: SearchIndex { SearchIndex(database: database) }

    /// Whether a writer has created the WAL files since this immutable connection was opened. The connection cannot
    /// read that writer's commits.
    package var needsReopening: Bool {
        database.isImmutable && FileStatus(path: paths.walIndex) != nil && FileStatus(path: paths.wal) != nil
    }

    /// Whether another file has taken this one's path. The WAL files then belong to that file.
    var isReplaced: Bool { database.hasMoved && FileStatus(path: path) != nil }

    /// Runs `body` in a read transaction, so that all of its queries read the same snapshot.
    package func read<Result>(_ body: (Reader) throws -> Result) throws -> Result {
        try Self.withRetries(on: .walRecoveryPending) {
            try database.withTransaction(isWriting: false) { try body(Reader(database: database)) }
        }
    }

    /// Runs `body` in a write transaction, and commits its changes atomically with the search index update.
    package func write<Result>(_ body: (Writer) throws -> Result) throws -> Result {
        let batch = WriteBatch(self)
        let result = try batch.write(body)
        try batch.commit()
        return result
    }

    /// Checkpoints and truncates the WAL. Returns false if another connection still blocks that after `timeout`. The
    /// caller must hold the sync lock, because older SQLite versions have a race between a checkpoint and another
    /// writer.
    @discardableResult
    package func checkpointWAL(timeout: Duration = .milliseconds(200)) throws -> Bool {
        guard !isReplaced else { throw CacheError.replacedWhileOpen(path: path) }
        return try database.withBusyTimeout(timeout) {
            try database.fetchInteger("PRAGMA wal_checkpoint(TRUNCATE)") == 0
        }
    }

    /// Checkpoints after a write outside a sync. Does nothing during a sync, which checkpoints when it ends.
    package func checkpointWALUnlessSyncing() throws {
        guard let lock = try CacheLock.syncing.tryAcquire(on: path) else { return }
        try withExtendedLifetime(lock) { _ = try checkpointWAL() }
    }

    /// Removes the bytes of erased accounts from the disk by rewriting the search index, the main file and the WAL.
    package func purgeDeletedData() throws {
        try write { _ in try searchIndex.purgeDeletedAccounts() }
        try database.execute("VACUUM")
        guard try checkpointWAL(timeout: .seconds(30)) else { throw CacheError.checkpointBlocked(path: path) }
        try write { try $0.setText(for: .needsPurge, to: nil) }
    }

    func readSchemaVersion() throws -> Int { try Schema.current.readVersion(of: database) }

    /// Retries `body` for about two seconds while it throws an error of `kind`. SQLite's busy handler covers neither
    /// WAL recovery nor a change of the journal mode.
    static func withRetries<Result>(on kind: SQLiteError.Kind, _ body: () throws -> Result) throws -> Result {
        for _ in 0..<100 {
            do { return try body() } catch let error as SQLiteError where error.kind == kind { usleep(20_000) }
        }
        return try body()
    }

    /// Throws unless the search index matches the current accounts and memberships exactly.
    package func verifySearchIndex() throws { try read { _ in try searchIndex.verifyContents() } }
}
