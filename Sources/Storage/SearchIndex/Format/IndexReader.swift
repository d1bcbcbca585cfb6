import SQLite

/// Reads the search index at one revision of the cache. A document's position is its offset in the concatenation of all
/// segments, and is valid only for this reader.
final class IndexReader {

    let database: Connection
    let segments: [Segment]
    /// One document for each account, including the accounts that are in no list.
    let liveDocuments: AccountBitset
    let emptySet: AccountBitset
    /// The cached chunks, indexed by `Column.rawValue` and then by chunk index.
    private var chunkCache: [[ChunkCacheEntry]] = Column.allCases.map { _ in [] }

    private enum ChunkCacheEntry {
        case unread, readOnce
        case cached(ColumnChunk)
    }

    init(_ database: Connection) throws {
        self.database = database
        segments = try Segment.readAll(from: database)
        guard try IndexStateKey.segmentCount.read(from: database) == String(segments.count) else {
            throw SearchIndexError.corrupt
        }
        liveDocuments = AccountBitset(concatenating: segments.map(\.liveDocuments))
        emptySet = AccountBitset(capacity: liveDocuments.capacity)
    }

    /// Returns the accounts that are in at least one list.
    func findListedAccounts() throws -> AccountBitset {
        liveDocuments.subtracting(try findAccounts(with: TermDictionary.unlistedTerm, in: .state))
    }

    // MARK: Terms

    /// Visits each block that may contain terms that start with `prefix`, or that equal it if `isExactMatch` is true.
    /// The blocks of a segment are visited in term order. `selectedSegments` defaults to all segments.
    func scanTermBlocks(
        _ dictionary: TermDictionary, for prefix: String = "", isExactMatch: Bool = false,
        in selectedSegments: [Segment]? = nil,
        _ visit: (inout TermCursor) throws -> Void
    ) throws {
        let prefix = TermBlock.encodeTerm(prefix)
        let termBuffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: TermBlock.maxTermByteCount)
        defer { termBuffer.deallocate() }
        try prefix.withUnsafeBufferPointer { prefixBytes in
            let bounds = TermCursor.Bounds(prefix: prefixBytes, isExactMatch: isExactMatch)
            for segment in selectedSegments ?? segments {
                try StoredTermBlock.scan(dictionary, segmentID: segment.id, from: prefix, in: database) { block in
                    try block.terms.withUnsafeBufferPointer { blockBytes in
                        var cursor = TermCursor(
                            blockID: block.id, blockBytes: blockBytes, of: segment, within: bounds,
                            termBuffer: termBuffer, in: database)
                        try visit(&cursor)
                        return !cursor.isPastBounds
                    }
                }
            }
        }
    }

    func forEachTerm(
        in dictionary: TermDictionary, startingWith prefix: String = "", _ visit: (inout TermCursor) throws -> Void
    ) throws {
        try scanTermBlocks(dictionary, for: prefix) { cursor in
            while try cursor.advance() { try visit(&cursor) }
        }
    }

    /// Returns the documents that contain any of `terms`. Like every set that is built from postings, the result may
    /// include tombstoned documents.
    func findAccounts(withAnyOf terms: [String], in dictionary: TermDictionary) throws -> AccountBitset {
        var matches = emptySet
        for term in terms {
            try scanTermBlocks(dictionary, for: term, isExactMatch: true) {
                try $0.forEachPostingInBounds { matches.insert($1) }
            }
        }
        return matches
    }

    func findAccounts(with term: String, in dictionary: TermDictionary) throws -> AccountBitset {
        try findAccounts(withAnyOf: [term], in: dictionary)
    }

    // MARK: Columns

    /// Returns a chunk of `column`. A chunk that is read twice stays cached until `clearChunkCache`, because the
    /// sections of one search read the same chunks.
    func loadChunk(_ chunkIndex: Int, of column: Column) throws -> ColumnChunk {
        let columnIndex = column.rawValue
        if chunkCache[columnIndex].isEmpty {
            chunkCache[columnIndex] = Array(repeating: .unread, count: liveDocuments.capacity / ColumnChunk.capacity)
        }
        if case .cached(let chunk) = chunkCache[columnIndex][chunkIndex] { return chunk }
        let chunk = try readChunk(chunkIndex, of: column)
        if case .unread = chunkCache[columnIndex][chunkIndex] {
            chunkCache[columnIndex][chunkIndex] = .readOnce
        } else {
            chunkCache[columnIndex][chunkIndex] = .cached(chunk)
        }
        return chunk
    }

    private func readChunk(_ chunkIndex: Int, of column: Column) throws -> ColumnChunk {
        guard let segment = segments.first(where: { $0.chunkIndices.contains(chunkIndex) }) else {
            throw SearchIndexError.corrupt
        }
        let localChunkIndex = chunkIndex - segment.chunkIndices.lowerBound
        let key = ColumnChunk.makeKey(segmentID: segment.id, column: column, chunkIndex: localChunkIndex)
        let blob = try database.fetchFirst("SELECT chunk FROM search_columns WHERE key = ?", [key]) {
            try $0.readIndexBlob("chunk")
        }
        let bytes = try ChecksummedBlob.decode(blob, keys: [key])
        let valueCount = min(segment.documentCount - localChunkIndex * ColumnChunk.capacity, ColumnChunk.capacity)
        guard let chunk = ColumnChunk(bytes: bytes, valueCount: valueCount) else { throw SearchIndexError.corrupt }
        return chunk
    }

    func clearChunkCache() { chunkCache = chunkCache.map { _ in [] } }

    func readValue(of column: Column, at position: Int) throws -> UInt64 {
        try loadChunk(position / ColumnChunk.capacity, of: column)[position]
    }

    func readAccountID(at position: Int) throws -> Int { Int(truncatingIfNeeded: try readValue(of: .id, at: position)) }

    func filterAccounts(
        _ accounts: AccountBitset, in range: ClosedRange<Int>, of column: Column
    ) throws -> AccountBitset {
        var matches = emptySet
        guard let codes = column.encodeRange(range) else { return matches }
        for chunkIndex in 0..<accounts.capacity / ColumnChunk.capacity where accounts.hasMembers(inChunk: chunkIndex) {
            let values = try loadChunk(chunkIndex, of: column)
            accounts.forEachPosition(inChunk: chunkIndex) { if codes.contains(values[$0]) { matches.insert($0) } }
        }
        return matches
    }

    // MARK: Account IDs

    /// Visits the rows of `sql`, which must have a column `account_id`, with the position of each row's account. Rows
    /// of deleted accounts are skipped.
    func scanRows(
        selectedBy sql: String, _ arguments: [any Bindable] = [], _ visit: (Int, inout Row) throws -> Void
    ) throws {
        let positionsBySegmentID = Dictionary(
            uniqueKeysWithValues: segments.map { ($0.id, $0.startPosition..<$0.startPosition + $0.documentCount) })
        try database.scanRows(
            "SELECT e.segment, e.ordinal, s.* FROM (\(sql)) s LEFT JOIN search_entries e USING (account_id)", arguments
        ) { row in
            let segmentID = try row.optionalInteger("segment")
            let ordinal = try row.optionalInteger("ordinal")
            let accountID = try row.integer("account_id")
            guard let segmentID else {
                let accountExists = try database.fetchFlag("SELECT count(*) FROM accounts WHERE id = ?", [accountID])
                if accountExists { throw SearchIndexError.corrupt }
                return true
            }
            // An entry has no checksum, so it is compared with the ID column, which has one.
            guard let ordinal, let positions = positionsBySegmentID[segmentID], (0..<positions.count).contains(ordinal)
            else {
                throw SearchIndexError.corrupt
            }
            let position = positions.lowerBound + ordinal
            guard liveDocuments.contains(position), try readAccountID(at: position) == accountID else {
                throw SearchIndexError.corrupt
            }
            try visit(position, &row)
            return true
        }
    }

    func findAccounts(selectedBy sql: String, _ arguments: [any Bindable] = []) throws -> AccountBitset {
        var matches = emptySet
        try scanRows(selectedBy: sql, arguments) { position, _ in matches.insert(position) }
        return matches
    }

    func findPositions(of ids: [Int]) throws -> [Int] {
        var positions: [Int] = []
        try scanRows(selectedBy: "SELECT value AS account_id FROM json_each(?)", [ids.jsonArray]) { position, _ in
            positions.append(position)
        }
        return positions
    }
}
