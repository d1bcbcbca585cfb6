import CSQLite

/// The current row of a statement, read by column name.
///
/// Column names must be unique within the result. Every accessor throws for an unknown name, and the non-optional
/// accessors throw an `.invalidValue` error for NULL. Reading the columns in the order of the `SELECT` is fastest.
package struct Row: ~Copyable {
    let statement: OpaquePointer
    /// The index after the column that was read last. A lookup tries this index before it searches.
    var nextColumnIndex: Int = 0
    private let columnNames: [String]

    init(statement: OpaquePointer, columnNames: [String]) {
        self.statement = statement
        self.columnNames = columnNames
    }

    /// The name of the first column, for queries that select a single value.
    var firstColumnName: String { columnNames[0] }

    package mutating func integer(_ column: String) throws -> Int {
        let number = try optionalInteger(column)
        return try requireNonNull(number, column: column)
    }

    /// Returns true for any integer other than 0.
    package mutating func flag(_ column: String) throws -> Bool { try integer(column) != 0 }

    package mutating func text(_ column: String) throws -> String {
        let text = try optionalText(column)
        return try requireNonNull(text, column: column)
    }

    package mutating func blob(_ column: String) throws -> [UInt8] {
        let bytes = try optionalBlob(column)
        return try requireNonNull(bytes, column: column)
    }

    package mutating func optionalInteger(_ column: String) throws -> Int? {
        try readValue(column).map { Int(sqlite3_value_int64($0)) }
    }

    /// Invalid UTF-8 sequences are replaced with U+FFFD.
    package mutating func optionalText(_ column: String) throws -> String? {
        try readValue(column).map(Self.decodeText)
    }

    package mutating func optionalBlob(_ column: String) throws -> [UInt8]? {
        try readValue(column).map(Self.decodeBlob)
    }

    /// Returns the error that reports `value` as invalid for `column`.
    package func makeInvalidValueError(_ value: String, column: String) -> SQLiteError {
        SQLiteError(invalidValue: value, column: column, path: databasePath)
    }

    /// Returns `value`, which was read from `column`, and throws an `.invalidValue` error if `value` is nil.
    package func requireNonNull<Wrapped>(_ value: Wrapped?, column: String) throws -> Wrapped {
        guard let value else { throw makeInvalidValueError("NULL", column: column) }
        return value
    }

    /// Returns the `sqlite3_value` at `columnIndex`, or nil for NULL.
    mutating func readValue(at columnIndex: Int) -> OpaquePointer? {
        nextColumnIndex = columnIndex + 1
        let value = sqlite3_column_value(statement, Int32(columnIndex))
        return sqlite3_value_type(value) == SQLITE_NULL ? nil : value
    }

    static func decodeText(_ value: OpaquePointer) -> String {
        guard let start = sqlite3_value_text(value) else { return "" }
        return String(
            decoding: UnsafeBufferPointer(start: start, count: Int(sqlite3_value_bytes(value))), as: UTF8.self)
    }

    static func decodeBlob(_ value: OpaquePointer) -> [UInt8] {
        guard let start = sqlite3_value_blob(value) else { return [] }
        return Array(UnsafeRawBufferPointer(start: start, count: Int(sqlite3_value_bytes(value))))
    }

    private var databasePath: String {
        sqlite3_db_filename(sqlite3_db_handle(statement), "main").map { String(cString: $0) } ?? ""
    }

    private mutating func readValue(_ column: String) throws -> OpaquePointer? {
        if nextColumnIndex < columnNames.count, columnNames[nextColumnIndex] == column {
            return readValue(at: nextColumnIndex)
        }
        guard let columnIndex = columnNames.firstIndex(of: column) else {
            throw SQLiteError(code: SQLITE_RANGE, message: "no such result column: \(column)", path: databasePath)
        }
        return readValue(at: columnIndex)
    }
}
