import Glibc
import Model
import Posix
import SQLite

extension CacheFile {
    /// Opens the cache without ever writing to the file. Throws `CacheError.needsMigration` for an old schema.
    package static func openForReading(at path: String) throws -> CacheFile {
        let (cache, version) = try connectToExistingCache(at: path)
        guard version == Schema.current.migrationScripts.count else {
            throw CacheError.needsMigration(path: path, owner: findOtherOwner(of: path))
        }
        return cache
    }

    /// Creates the file and its directories if needed, migrates the schema, and rebuilds a corrupt search index.
    package static func openForWriting(_ configuration: CacheConfiguration) throws -> CacheFile {
        let path = configuration.path
        try requireOwnership(of: path)
        try CachePaths(path).rejectHardLink()
        try createIfEmpty(configuration)
        // Validate the file read-only first: even closing a writable connection can modify another application's
        // database.
        _ = try connectReadOnly(to: path, repairsWAL: true)
        let cache = try connectWritable(to: path)
        try cache.performMaintenance(configuration, forcesRebuild: false)
        if try cache.hasCorruptIndex() {
            try cache.performMaintenance(configuration, forcesRebuild: true)
        }
        return cache
    }

    /// Throws if a file exists at `path` and belongs to another user.
    static func requireOwnership(of path: String) throws {
        guard let owner = findOtherOwner(of: path) else { return }
        throw CacheError.ownedByAnotherUser(path: path, owner: owner)
    }

    /// Opens a read-only connection. Throws `CacheError.notFound` if the file is missing or has no schema yet.
    static func connectToExistingCache(
        at path: String, repairsWAL: Bool = false
    ) throws -> (cache: CacheFile, version: Int) {
        guard !FileStatus.isAbsent(path) else { throw CacheError.notFound(path: path) }
        let (cache, version) = try connectReadOnly(to: path, repairsWAL: repairsWAL)
        guard version > 0 else { throw CacheError.notFound(path: path) }
        return (cache, version)
    }

    /// The caller must have opened the file with `repairsWAL` before.
    static func connectWritable(to path: String) throws -> CacheFile {
        let database = try Connection(path: path, isReadOnly: false)
        database.enablePersistentWAL()
        try withRetries(on: .busy) { try database.execute(script: "PRAGMA journal_mode = WAL") }
        try database.execute(
            script: """
                PRAGMA synchronous = NORMAL;
                PRAGMA cache_size = -12000;
                PRAGMA wal_autocheckpoint = 16000;
                PRAGMA journal_size_limit = 0;
                """)
        return CacheFile(database)
    }

    /// Creates an empty database if the file is missing or empty. The WAL files of a cache that was moved or deleted
    /// are removed first, under the sync lock, so that a sync of that cache has checkpointed them.
    private static func createIfEmpty(_ configuration: CacheConfiguration) throws {
        let path = configuration.path
        let paths = CachePaths(path)
        func isEmpty() -> Bool { FileStatus(path: path).map { $0.isRegularFile && $0.byteCount == 0 } ?? true }
        guard isEmpty() else { return }
        try File.createDirectory(paths.directory, mode: 0o700)
        let lock = try CacheLock.syncing.acquire(for: configuration, while: isEmpty)
        defer { withExtendedLifetime(lock) {} }
        guard isEmpty() else { return }
        try paths.removeWALFiles()
        _ = try File(path: path, flags: O_RDWR | O_CREAT, mode: configuration.fileMode)
        _ = try connectWritable(to: path)
    }

    /// WAL files that belong to another database file are reset with `repairsWAL`, and otherwise ignored.
    private static func connectReadOnly(to path: String, repairsWAL: Bool) throws -> (cache: CacheFile, version: Int) {
        guard FileStatus.isReadable(path) else {
            let fileStatus = FileStatus(path: path) ?? FileStatus(path: File.parentDirectory(of: path))
            let group = fileStatus.flatMap { $0.permissions & 0o040 != 0 ? $0.groupName : nil }
            throw CacheError.unreadable(path: path, group: group)
        }
        guard FileStatus(path: path)?.isRegularFile == true else { throw CacheError.notACache(path: path) }
        let paths = CachePaths(path)
        let walState = try repairsWAL ? repairWALIfNeeded(paths) : WALState(of: paths)
        guard walState != .foreign else { return try connectReadOnly(to: path, isImmutable: true) }
        do {
            return try connectReadOnly(to: path, isImmutable: false)
        } catch let error as SQLiteError where !paths.hasNonEmptyWAL {
            guard error.kind == .inaccessible || error.kind == .corrupt && walState == .staleIndex else { throw error }
            // Without data in a WAL, the main file is the complete cache.
            return try connectReadOnly(to: path, isImmutable: true)
        }
    }

    private static func connectReadOnly(to path: String, isImmutable: Bool) throws -> (cache: CacheFile, version: Int) {
        let cache = CacheFile(try Connection(path: path, isReadOnly: true, isImmutable: isImmutable))
        return (cache, try cache.read { _ in try cache.readSchemaVersion() })
    }

    /// Returns the state of the WAL after the repair, which is never `.foreign`.
    private static func repairWALIfNeeded(_ paths: CachePaths) throws -> WALState {
        switch try WALState(of: paths) {
        case .valid: break
        case .foreign: try withRetries(on: .busy) { try WALState.repair(paths) }
        case .staleIndex:
            // A `chmod` has the same symptom, so a running writer or a read-only directory is not an error here.
            do { try WALState.repair(paths) } catch { return .staleIndex }
        }
        return .valid
    }
}
