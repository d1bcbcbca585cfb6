import Glibc
import Posix
import SQLite

/// Whether the WAL files beside a cache belong to it. They do not if the database file was replaced by hand.
enum WALState {
    case valid
    /// The WAL is empty, and the database file changed after the last checkpoint. If a connection has stayed open since
    /// then, the shared WAL index still holds the size of the previous file.
    case staleIndex
    /// The WAL holds commits to another database file, and would corrupt this one.
    case foreign

    init(of paths: CachePaths) throws {
        guard let wal = FileStatus(path: paths.wal), let database = FileStatus(path: paths.database) else {
            self = .valid
            return
        }
        if wal.byteCount == 0 {
            self = database.statusChangeTime > wal.modificationTime ? .staleIndex : .valid
        } else {
            self = try Self.hasForeignWAL(paths) ? .foreign : .valid
        }
    }

    /// Empties a foreign WAL, and invalidates the index of any WAL that is not valid. Throws a `.busy` error if a writer
    /// is using the WAL.
    static func repair(_ paths: CachePaths) throws {
        try Connection.invalidateWALIndex(at: paths.database) {
            guard try WALState(of: paths) != .valid else { return false }
            // Truncation also updates the modification time of an empty WAL, which makes it valid.
            _ = try File(path: paths.wal, flags: O_WRONLY | O_TRUNC | O_NOFOLLOW)
            return true
        }
    }

    /// Returns true only on positive evidence, because a database file is incomplete without its WAL after an
    /// interrupted checkpoint.
    private static func hasForeignWAL(_ paths: CachePaths) throws -> Bool {
        do {
            guard let commitID = try findUnmatchedCommitID(paths) else { return false }
            guard try openWithoutWAL(paths).findIntegrityProblems().isEmpty else { return false }
            // A concurrent checkpoint can cause one mismatch, but it also changes the ID in the database file.
            return try findUnmatchedCommitID(paths) == commitID
        } catch is SQLiteError {
            // The database file cannot be read alone. The caller's own connection reports any real damage.
            return false
        } catch let error as SystemError where error.code == ENOENT || error.code == EACCES {
            // Another client has just deleted the WAL, or the caller's own connection reports the denied access.
            return false
        }
    }

    /// Returns the ID in the database file if the WAL contains commit IDs, but not that one.
    private static func findUnmatchedCommitID(_ paths: CachePaths) throws -> CommitID? {
        let commitID = try CommitID(of: openWithoutWAL(paths))
        guard try !File(path: paths.wal).containsText(commitID.text) else { return nil }
        return try File(path: paths.wal).containsText(CommitID.marker) ? commitID : nil
    }

    private static func openWithoutWAL(_ paths: CachePaths) throws -> Connection {
        try Connection(path: paths.database, isReadOnly: true, isImmutable: true)
    }
}
