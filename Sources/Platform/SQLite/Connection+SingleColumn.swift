import CSQLite

/// Queries that select one column. Each method reads the first column and throws an `.invalidValue` error for NULL.
extension Connection {
    /// Returns the value in the first row, and throws if there is no row.
    package func fetchInteger(_ sql: String, _ arguments: [any Bindable] = []) throws -> Int {
        guard let number = try fetchFirst(sql, arguments, decode: { try $0.integer($0.firstColumnName) }) else {
            throw SQLiteError(code: SQLITE_ERROR, message: "query returned no rows: \(sql)", path: path)
        }
        return number
    }

    /// Returns whether the value in the first row is nonzero, and throws if there is no row.
    package func fetchFlag(_ sql: String, _ arguments: [any Bindable] = []) throws -> Bool {
        try fetchInteger(sql, arguments) != 0
    }

    package func fetchIntegers(_ sql: String, _ arguments: [any Bindable] = []) throws -> [Int] {
        try fetchAll(sql, arguments) { try $0.integer($0.firstColumnName) }
    }

    package func fetchTexts(_ sql: String, _ arguments: [any Bindable] = []) throws -> [String] {
        try fetchAll(sql, arguments) { try $0.text($0.firstColumnName) }
    }
}
