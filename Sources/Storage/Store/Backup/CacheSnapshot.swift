import FoundationEssentials
import Glibc
import Model
import Posix
import SQLite
import SearchIndex

/// A private, writable copy of a cache. Its file has no directory entry, so a killed process leaves nothing behind.
/// The copy has no journal, so it must be discarded after any error.
struct CacheSnapshot {
    /// The values of bytes 18 and 19 of a database header. https://sqlite.org/fileformat.html specifies them.
    private enum JournalFormat: UInt8 {
        case rollback = 1
        case wal = 2

        static let headerOffset: Int = 18
    }

    let database: Connection
    private let file: File
    private let cache: CacheFile

    /// Copies `source` to the directory of `destinationPath`, which is the path that errors name.
    init(copying source: Connection, for destinationPath: String) throws {
        let path = CachePaths(destinationPath).directory + "/.ghcache-\(UUID().uuidString)"
        let descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw SystemError(destinationPath) }
        file = File(descriptor: descriptor, name: destinationPath)
        do {
            defer { unlink(path) }
            database = try Connection(path: path, isReadOnly: false, displayPath: destinationPath)
        }
        cache = CacheFile(database)
        try database.execute(script: "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        try database.replaceContents(with: source)
        // The copied header selects WAL mode, in which SQLite would create two more files.
        try setJournalFormat(.rollback)
        database.clearPageCache()
    }

    /// Throws a `.corrupt` error if the data is damaged. A damaged search index is removed, and the result is then true.
    func verifyAndRemoveDamagedIndex() throws -> Bool {
        let damage = try cache.findDamage()
        if let problem = damage.dataProblems.first { throw SQLiteError(corruption: problem, path: database.path) }
        if damage.isRepairable { try cache.removeDamagedIndex() }
        return damage.isRepairable
    }

    /// Migrates the copy, calls `edit`, and builds a new search index, which holds no text of erased accounts.
    func rebuild(onEvent: (MaintenanceEvent) -> Void, edit: (Writer) throws -> Void = { _ in }) throws {
        try database.withTransaction(isWriting: true) {
            let writer = Writer(database: database)
            try Schema.current.applyMigrations(to: database)
            try edit(writer)
            try cache.migrateAndUpdateIndex(forcesRebuild: true, onEvent: onEvent)
            try writer.setText(for: .needsPurge, to: nil)
        }
    }

    /// Removes all deleted content. This moves pages, so the copy gets a commit ID that no existing WAL contains.
    func vacuum() throws {
        try CommitID.advance(in: database)
        try database.execute("VACUUM")
    }

    /// Writes the copy as a database in WAL mode, like any other cache. `database` must not be used afterwards.
    func write(to output: File) throws {
        try setJournalFormat(.wal)
        file.rewind()
        while case let chunk = try file.readAvailableBytes(), !chunk.isEmpty { try output.write(chunk) }
    }

    private func setJournalFormat(_ format: JournalFormat) throws {
        lseek(file.descriptor, JournalFormat.headerOffset, SEEK_SET)
        try file.write([format.rawValue, format.rawValue])
    }
}
