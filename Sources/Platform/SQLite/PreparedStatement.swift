import CSQLite

/// A compiled statement and its cached column names. The statement is finalized with the last reference.
final class PreparedStatement {
    let handle: OpaquePointer
    private var cachedColumnNames: [String] = []
    /// SQLite's recompilation count when `cachedColumnNames` was read, or nil before the first read.
    private var cachedRecompilationCount: Int32?

    init(handle: OpaquePointer) { self.handle = handle }

    deinit { sqlite3_finalize(handle) }

    /// Whether the statement has been stepped and not yet reset.
    var isRunning: Bool { sqlite3_stmt_busy(handle) != 0 }

    /// Returns the names of the result columns. Call this after the first step, because that step recompiles the
    /// statement if the schema has changed, which can change the columns of `SELECT *`.
    func readColumnNames() -> [String] {
        let recompilationCount = sqlite3_stmt_status(handle, SQLITE_STMTSTATUS_REPREPARE, 0)
        if recompilationCount != cachedRecompilationCount {
            cachedRecompilationCount = recompilationCount
            cachedColumnNames = (0..<sqlite3_column_count(handle)).map { columnIndex in
                sqlite3_column_name(handle, columnIndex).map { String(cString: $0) } ?? ""
            }
        }
        return cachedColumnNames
    }

    /// Binds a copy of `value` to the 1-based `parameterIndex` and returns SQLite's result code.
    func bindValue(_ value: SQLValue, at parameterIndex: Int32) -> Int32 {
        // This is `SQLITE_TRANSIENT`, a macro that Swift does not import.
        let transient = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        return switch value {
        case .null: sqlite3_bind_null(handle, parameterIndex)
        case .integer(let number): sqlite3_bind_int64(handle, parameterIndex, Int64(number))
        case .text(let text):
            sqlite3_bind_text64(handle, parameterIndex, text, UInt64(text.utf8.count), transient, UInt8(SQLITE_UTF8))
        case .blob(let bytes): sqlite3_bind_blob64(handle, parameterIndex, bytes, UInt64(bytes.count), transient)
        }
    }

    func reset() { sqlite3_reset(handle) }
}
