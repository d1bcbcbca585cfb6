import SQLite

/// Accessors for the columns of the index's own tables, in which NULL means that the index is corrupt.
///
/// SQLite converts a value of another type. The checksum or a consistency check then rejects the converted value.
extension Row {
    mutating func readIndexInteger(_ column: String) throws -> Int {
        guard let value = try optionalInteger(column) else { throw SearchIndexError.corrupt }
        return value
    }

    mutating func readIndexBlob(_ column: String) throws -> [UInt8] {
        guard let bytes = try optionalBlob(column) else { throw SearchIndexError.corrupt }
        return bytes
    }

    mutating func readIndexText(_ column: String) throws -> String {
        guard let text = try optionalText(column) else { throw SearchIndexError.corrupt }
        return text
    }
}
