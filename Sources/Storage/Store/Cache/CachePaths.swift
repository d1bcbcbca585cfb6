import Model
import Posix

/// The paths of the files that make up a cache. SQLite follows a symbolic link to a database and keeps the WAL files
/// beside its target, so every path is derived from that target.
package struct CachePaths {
    package let database: String

    package init(_ path: String) { database = File.resolveSymbolicLinks(at: path) }

    package var wal: String { database + "-wal" }
    var walIndex: String { database + "-shm" }
    /// SQLite deletes a file of this name that is not a valid journal.
    private var rollbackJournal: String { database + "-journal" }
    var lock: String { database + ".lock" }
    var directory: String { File.parentDirectory(of: database) }

    var hasNonEmptyWAL: Bool { FileStatus(path: wal)?.byteCount ?? 0 > 0 }

    /// Returns whether `path` names one of the cache's files, directly or through a link. The file need not exist.
    package func containsFile(at path: String) -> Bool {
        [database, wal, walIndex, rollbackJournal, lock].contains { FileStatus.isSameLocation(path, $0) }
    }

    /// Throws if the database is a hard link to a cache. Each name would have its own WAL and lock file, so only the
    /// name that already has a lock file may be written.
    func rejectHardLink() throws {
        guard let fileStatus = FileStatus(path: database), fileStatus.isRegularFile else { return }
        if fileStatus.linkCount > 1 && FileStatus.isAbsent(lock) { throw CacheError.hardLink(path: database) }
    }

    /// Deletes the WAL and its index. Connections that have them open keep their own descriptors.
    func removeWALFiles() throws {
        for path in [wal, walIndex] { try File.removeIfPresent(path) }
    }

    /// Gives the WAL to the database at `destination`, so that it stays with a database file that is renamed.
    func moveWAL(to destination: CachePaths) throws {
        try destination.removeWALFiles()
        if hasNonEmptyWAL { try File.move(wal, to: destination.wal) }
        try removeWALFiles()
    }
}
