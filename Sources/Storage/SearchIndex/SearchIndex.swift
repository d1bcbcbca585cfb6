import Migrations
import SQLite
import Text

/// The data that is derived from accounts and memberships for searching. It can be discarded and rebuilt at any time.
///
/// The index consists of immutable segments, each with sorted terms and numeric columns in blobs. A search reads a few
/// blobs and combines bitsets, whereas FTS5 and B-tree indexes would step through one row for every match.
package struct SearchIndex {
    /// Whether the index matches this program's format and the cache's rows.
    package enum Status: Sendable {
        case current
        /// The terms were normalized with other Unicode tables. Searches still work for almost all text.
        case otherUnicodeVersion
        /// See `SearchIndexError.stale`.
        case stale
        /// See `SearchIndexError.unknownLayout`.
        case unknownLayout
    }

    /// Must be incremented with any change to `search_index.sql`, to a blob's encoding or to `IndexedAccount`.
    static let layoutVersion: Int = 3

    private static let schemaObjects: [String] = [
        "search_state", "search_segments", "search_entries", "search_columns", "search_terms", "search_postings",
        "search_pending",
        "search_account_inserted", "search_account_updated", "search_account_deleted", "search_member_inserted",
        "search_member_updated", "search_member_deleted",
    ]

    let database: Connection

    package init(database: Connection) { self.database = database }

    package func readStatus() throws -> Status {
        let names = Self.schemaObjects.map { "'\($0)'" }.joined(separator: ",")
        let objectCount = try database.fetchInteger("SELECT count(*) FROM sqlite_schema WHERE name IN (\(names))")
        guard objectCount == Self.schemaObjects.count,
            try IndexStateKey.layoutVersion.read(from: database) == String(Self.layoutVersion)
        else { return .unknownLayout }
        if try hasPendingAccounts() { return .stale }
        return try hasCurrentUnicodeVersion() ? .current : .otherUnicodeVersion
    }

    /// Returns whether `update()` is not enough to make the status `.current`.
    package func needsRebuild() throws -> Bool { try readStatus() == .unknownLayout || !hasCurrentUnicodeVersion() }

    package func hasPendingAccounts() throws -> Bool {
        try database.fetchFlag("SELECT EXISTS (SELECT 1 FROM search_pending)")
    }

    /// Returns the number of accounts that are in at least one list. The count is stored, because counting a million
    /// rows is slow.
    package func readListedCount() throws -> Int {
        guard try readStatus() != .unknownLayout else { throw SearchIndexError.unknownLayout }
        guard let count = try IndexStateKey.listedCount.read(from: database).flatMap({ Int($0) }) else {
            throw SearchIndexError.corrupt
        }
        return count
    }

    /// Returns the programming languages of the indexed accounts, in lower case and sorted.
    package func listLanguages() throws -> [String] {
        var languages: Set<String> = []
        try makeReader().forEachTerm(in: .language) { languages.insert($0.term) }
        return languages.sorted()
    }

    /// Discards the index and indexes every account. `onProgress` receives the number of accounts indexed so far.
    package func rebuild(onProgress: (Int) -> Void = { _ in }) throws {
        try database.execute(script: searchIndexSchema)
        try IndexStateKey.layoutVersion.write(Self.layoutVersion, to: database)
        try IndexStateKey.unicodeVersion.write(TextNormalizer.version, to: database)
        let accountIDs = try database.fetchIntegers("SELECT id FROM accounts NOT INDEXED")
        try writeSegments(for: accountIDs, onProgress: onProgress)
    }

    func makeReader() throws -> IndexReader {
        try requireReadable()
        return try IndexReader(database)
    }

    private func hasCurrentUnicodeVersion() throws -> Bool {
        try IndexStateKey.unicodeVersion.read(from: database) == TextNormalizer.version
    }

    private func requireReadable() throws {
        switch try readStatus() {
        case .current, .otherUnicodeVersion: return
        case .stale: throw SearchIndexError.stale
        case .unknownLayout: throw SearchIndexError.unknownLayout
        }
    }
}
