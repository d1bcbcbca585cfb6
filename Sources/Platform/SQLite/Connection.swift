import CSQLite
import FoundationEssentials

/// A SQLite connection that caches its prepared statements. Only one thread at a time may use a connection.
package final class Connection {
    /// The limit exceeds the number of constant statements, and bounds the growth from statements that searches
    /// generate.
    private static let maxCachedStatementCount = 256
    private static let defaultBusyTimeoutMilliseconds: Int32 = 60_000

    /// Disables SQLite's memory statistics once per process, because they take a global lock for every allocation.
    private static let isMemoryStatisticsDisabled = ghcache_sqlite_disable_memory_statistics() == SQLITE_OK

    /// A cache key that hashes only the length of `sql`, because hashing a long statement costs more than running it.
    private struct StatementKey: Hashable {
        let sql: String

        func hash(into hasher: inout Hasher) { hasher.combine(sql.utf8.count) }
    }

    /// The path that errors name.
    package let path: String
    /// Whether the file is read without locks and without its WAL.
    package let isImmutable: Bool
    let handle: OpaquePointer
    private var cachedStatements: [StatementKey: PreparedStatement] = [:]

    /// Opens the existing database at `path`. With `isImmutable`, SQLite takes no locks and ignores the WAL.
    package convenience init(path: String, isReadOnly: Bool, isImmutable: Bool = false, displayPath: String? = nil)
        throws
    {
        // Without a directory prefix, SQLite interprets filenames such as ":memory:" and "file:x" specially.
        var filename = path.hasPrefix("/") ? path : "./" + path
        if isImmutable { filename = URL(filePath: filename).absoluteString + "?immutable=1" }
        try self.init(
            filename: filename, displayPath: displayPath ?? path, isReadOnly: isReadOnly, isImmutable: isImmutable)
    }

    /// Opens an empty database that exists only in memory.
    package static func makeInMemoryDatabase() throws -> Connection {
        try Connection(filename: ":memory:", displayPath: ":memory:", isReadOnly: false, isImmutable: false)
    }

    private init(filename: String, displayPath: String, isReadOnly: Bool, isImmutable: Bool) throws {
        path = displayPath
        self.isImmutable = isImmutable
        _ = Self.isMemoryStatisticsDisabled
        var handle: OpaquePointer?
        let openFlags = (isReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) | SQLITE_OPEN_URI
        let code = sqlite3_open_v2(filename, &handle, openFlags | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE, nil)
        guard code == SQLITE_OK, let handle else {
            sqlite3_close(handle)
            throw SQLiteError(code: code, message: String(cString: sqlite3_errstr(code)), path: displayPath)
        }
        self.handle = handle
        sqlite3_busy_timeout(handle, Self.defaultBusyTimeoutMilliseconds)
    }

    deinit {
        cachedStatements.removeAll()
        sqlite3_close_v2(handle)
    }

    /// Keeps the `-wal` and `-shm` files after closing, because a reader that cannot create them needs them to exist.
    package func enablePersistentWAL() {
        var isEnabled: Int32 = 1
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_PERSIST_WAL, &isEnabled)
    }

    /// Runs `body` with the busy timeout set to `timeout`, and then restores the default timeout.
    package func withBusyTimeout<Result>(_ timeout: Duration, _ body: () throws -> Result) rethrows -> Result {
        sqlite3_busy_timeout(handle, Int32(timeout / .milliseconds(1)))
        defer { sqlite3_busy_timeout(handle, Self.defaultBusyTimeoutMilliseconds) }
        return try body()
    }

    package var lastInsertedRowID: Int { Int(sqlite3_last_insert_rowid(handle)) }

    /// The number of rows that this connection has inserted, updated or deleted since it was opened.
    package var totalChangeCount: Int { Int(sqlite3_total_changes64(handle)) }

    /// Executes every statement in `script`.
    package func execute(script: String) throws { try checkResultCode(sqlite3_exec(handle, script, nil, nil, nil)) }

    /// Executes one statement and returns the number of rows that it changed.
    @discardableResult
    package func execute(_ sql: String, _ arguments: [any Bindable] = []) throws -> Int {
        try scanRows(sql, arguments) { _ in true }
        return Int(sqlite3_changes64(handle))
    }

    /// Returns the decoded first row, or nil if the query returns no rows.
    package func fetchFirst<Result>(
        _ sql: String, _ arguments: [any Bindable] = [], decode: (inout Row) throws -> Result
    ) throws -> Result? {
        var result: Result?
        try scanRows(sql, arguments) { row in
            result = try decode(&row)
            return false
        }
        return result
    }

    package func fetchAll<Result>(_ sql: String, _ arguments: [any Bindable] = [], decode: (inout Row) throws -> Result)
        throws -> [Result]
    {
        var results: [Result] = []
        try scanRows(sql, arguments) { row in
            results.append(try decode(&row))
            return true
        }
        return results
    }

    /// Calls `visit` for each row until `visit` returns false.
    package func scanRows(_ sql: String, _ arguments: [any Bindable] = [], visit: (inout Row) throws -> Bool) throws {
        guard let statement = try findOrPrepareStatement(sql) else { return }
        defer { statement.reset() }
        for (index, argument) in arguments.enumerated() {
            try checkResultCode(statement.bindValue(argument.sqlValue, at: Int32(index + 1)))
        }
        guard try stepToNextRow(statement) else { return }
        let columnNames = statement.readColumnNames()
        repeat {
            var row = Row(statement: statement.handle, columnNames: columnNames)
            guard try visit(&row) else { return }
        } while try stepToNextRow(statement)
    }

    /// Runs `body` in a transaction, which commits if `body` returns and rolls back if `body` throws.
    package func withTransaction<Result>(isWriting: Bool, _ body: () throws -> Result) throws -> Result {
        do {
            try beginTransaction(isWriting: isWriting)
            let result = try body()
            try execute("COMMIT")
            return result
        } catch {
            rollBackTransaction()
            throw error
        }
    }

    /// With `isWriting`, the transaction acquires the write lock immediately instead of at its first write.
    package func beginTransaction(isWriting: Bool) throws { try execute(isWriting ? "BEGIN IMMEDIATE" : "BEGIN") }

    package var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

    /// Rolls back the open transaction, if any: some errors, such as a full disk, cause an automatic rollback. The
    /// rollback is retried if it is interrupted.
    package func rollBackTransaction() {
        while isInTransaction, sqlite3_exec(handle, "ROLLBACK", nil, nil, nil) == SQLITE_INTERRUPT {}
    }

    /// Returns a statement for `sql` that is not running, or nil if `sql` contains no statement.
    private func findOrPrepareStatement(_ sql: String) throws -> PreparedStatement? {
        let key = StatementKey(sql: sql)
        let cachedStatement = cachedStatements[key]
        // The cached statement is running if a row callback executes the same SQL again.
        if let cachedStatement, !cachedStatement.isRunning { return cachedStatement }
        var statementHandle: OpaquePointer?
        try checkResultCode(sqlite3_prepare_v2(handle, sql, -1, &statementHandle, nil))
        guard let statementHandle else { return nil }
        let statement = PreparedStatement(handle: statementHandle)
        if cachedStatement == nil {
            if cachedStatements.count >= Self.maxCachedStatementCount {
                cachedStatements = cachedStatements.filter(\.value.isRunning)
            }
            cachedStatements[key] = statement
        }
        return statement
    }

    /// Returns false when `statement` has no more rows.
    private func stepToNextRow(_ statement: PreparedStatement) throws -> Bool {
        let code = sqlite3_step(statement.handle)
        if code != SQLITE_ROW && code != SQLITE_DONE { try checkResultCode(code) }
        return code == SQLITE_ROW
    }

    private func checkResultCode(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        throw SQLiteError(code: code, message: String(cString: sqlite3_errmsg(handle)), path: path)
    }

}
