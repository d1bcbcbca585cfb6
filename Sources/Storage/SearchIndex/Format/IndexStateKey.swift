import SQLite

/// A key of the `search_state` table.
enum IndexStateKey: String {
    case layoutVersion = "layout_version"
    /// The version of the Unicode tables and normalization rules that produced the terms.
    case unicodeVersion = "unicode_version"
    /// The number of rows in `search_segments`, which is stored to detect a missing row.
    case segmentCount = "segment_count"
    /// The number of accounts that are in at least one list.
    case listedCount = "listed_count"

    func read(from database: Connection) throws -> String? {
        try database.fetchFirst("SELECT value FROM search_state WHERE key = ?", [rawValue]) {
            try $0.readIndexText("value")
        }
    }

    func write(_ value: some LosslessStringConvertible, to database: Connection) throws {
        try database.execute("REPLACE INTO search_state VALUES (?, ?)", [rawValue, String(value)])
    }
}
