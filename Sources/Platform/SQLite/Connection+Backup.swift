import CSQLite

extension Connection {
    /// Replaces this database with a snapshot of `source` in one transaction, using SQLite's backup API.
    package func replaceContents(with source: Connection) throws {
        guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
            throw SQLiteError(
                code: sqlite3_errcode(handle), message: String(cString: sqlite3_errmsg(handle)), path: path)
        }
        // A single step holds one read transaction, so a concurrent commit cannot restart the copy.
        let code = sqlite3_backup_step(backup, -1)
        sqlite3_backup_finish(backup)
        guard code == SQLITE_DONE else {
            throw SQLiteError(code: code, message: String(cString: sqlite3_errstr(code)), path: path)
        }
    }

    /// Empties the page cache, so that the next statement reads every page from the file.
    package func clearPageCache() { sqlite3_db_release_memory(handle) }
}
