import CSQLite

extension Connection {
    /// The size of a region of the `-shm` file, and of the two copies of the header at its start.
    /// https://sqlite.org/walformat.html specifies both, and the order of the locks.
    private static let walIndexRegionByteCount: Int32 = 32_768
    private static let walIndexHeaderByteCount = 96
    /// The write lock and the checkpoint lock are the first two locks.
    private static let exclusiveLockCount: Int32 = 2

    /// Calls `shouldInvalidate` while no other connection can write or checkpoint the WAL of the database at `path`.
    /// If it returns true, the WAL index is invalidated, so that the next transaction of any connection rebuilds the
    /// index from the files. Throws a `.busy` error if another connection holds one of the locks.
    ///
    /// The locks are taken through SQLite's VFS, because closing a separate descriptor of the database or of the `-shm`
    /// file would release the POSIX locks of every connection in this process.
    package static func invalidateWALIndex(at path: String, if shouldInvalidate: () throws -> Bool) throws {
        let connection = try Connection(path: path, isReadOnly: false)
        defer { withExtendedLifetime(connection) {} }
        var file: UnsafeMutablePointer<sqlite3_file>?
        sqlite3_file_control(connection.handle, "main", SQLITE_FCNTL_FILE_POINTER, &file)
        guard let file, let methods = file.pointee.pMethods?.pointee else {
            return try connection.checkVFSResult(SQLITE_CANTOPEN)
        }

        // The shared lock prevents a connection that closes from deleting the WAL files.
        try connection.checkVFSResult(methods.xLock(file, SQLITE_LOCK_SHARED))
        defer { _ = methods.xUnlock(file, SQLITE_LOCK_NONE) }
        var header: UnsafeMutableRawPointer?
        defer { _ = methods.xShmUnmap(file, 0) }
        try connection.checkVFSResult(methods.xShmMap(file, 0, walIndexRegionByteCount, 1, &header))
        try connection.checkVFSResult(
            methods.xShmLock(file, 0, exclusiveLockCount, SQLITE_SHM_LOCK | SQLITE_SHM_EXCLUSIVE))
        defer { _ = methods.xShmLock(file, 0, exclusiveLockCount, SQLITE_SHM_UNLOCK | SQLITE_SHM_EXCLUSIVE) }

        guard try shouldInvalidate() else { return }
        header?.initializeMemory(as: UInt8.self, repeating: 0, count: walIndexHeaderByteCount)
    }

    /// Whether the database file has been renamed, deleted or replaced since this connection opened it.
    package var hasMoved: Bool {
        var hasMoved: Int32 = 0
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved)
        return hasMoved != 0
    }

    private func checkVFSResult(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        throw SQLiteError(code: code, message: String(cString: sqlite3_errstr(code)), path: path)
    }
}
