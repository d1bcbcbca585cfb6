import SQLite

/// Indexes accounts as one new segment.
struct SegmentWriter {
    private let database: Connection
    private let segmentID: Int
    private var nextBlockID: Int
    private var documentCount = 0
    /// The values of the current chunk, indexed by `Column.rawValue`.
    private var pendingColumnValues = Column.allCases.map { _ in [UInt64]() }
    private var postingsByDictionary = TermDictionary.allCases.map { _ in [String: [Posting]]() }

    /// Writes a segment for at most `Segment.maxDocumentCount` IDs, and skips the IDs that have no account.
    static func writeSegment(for ids: ArraySlice<Int>, to database: Connection) throws {
        let accountKeys = try database.fetchAll(
            "SELECT a.id AS id, followers FROM json_each(?) ids CROSS JOIN accounts a ON a.id = ids.value",
            [Array(ids).jsonArray]
        ) { row in
            let id = try row.integer("id")
            let followerCount = try row.optionalInteger("followers")
            return (id: id, sortKey: ~Column.followerCount.encodeValue(followerCount))
        }
        guard !accountKeys.isEmpty else { return }
        let orderedIDs = accountKeys.sorted { ($0.sortKey, $0.id) < ($1.sortKey, $1.id) }.map(\.id)
        var writer = try SegmentWriter(for: orderedIDs, in: database)
        try writer.indexAccounts(orderedIDs)
        for dictionary in TermDictionary.allCases { try writer.saveDictionary(dictionary) }
    }

    private init(for orderedIDs: [Int], in database: Connection) throws {
        var liveDocuments = AccountBitset(capacity: orderedIDs.count)
        for ordinal in orderedIDs.indices { liveDocuments.insert(ordinal) }
        self.database = database
        segmentID = try database.fetchInteger("SELECT coalesce(max(id), 0) + 1 FROM search_segments")
        nextBlockID = StoredTermBlock.idRange(segmentID: segmentID).lowerBound
        let segment = Segment(
            id: segmentID, documentCount: orderedIDs.count, startPosition: 0, liveDocuments: liveDocuments)
        try segment.save(in: database)
        try database.execute(
            "REPLACE INTO search_entries SELECT value, ?, key FROM json_each(?) ORDER BY value",
            [segmentID, orderedIDs.jsonArray])
    }

    private mutating func indexAccounts(_ orderedIDs: [Int]) throws {
        var normalizationCache = IndexedAccount.NormalizationCache()
        let allColumns = Column.allCases
        try IndexedAccount.forEach(of: orderedIDs, in: database) { account in
            for column in allColumns { pendingColumnValues[column.rawValue].append(account.encodeValue(of: column)) }
            account.forEachTerm(ordinal: documentCount, cache: &normalizationCache) { dictionary, term, posting in
                postingsByDictionary[dictionary.rawValue][term, default: []].append(posting)
            }
            documentCount += 1
            if documentCount.isMultiple(of: ColumnChunk.capacity) || documentCount == orderedIDs.count {
                try saveChunks()
            }
        }
    }

    private mutating func saveChunks() throws {
        for column in Column.allCases {
            let key = ColumnChunk.makeKey(
                segmentID: segmentID, column: column, chunkIndex: (documentCount - 1) / ColumnChunk.capacity)
            let blob = ChecksummedBlob.encode(ColumnChunk(pendingColumnValues[column.rawValue]).bytes, keys: [key])
            try database.execute("INSERT INTO search_columns VALUES (?, ?)", [key, blob])
            pendingColumnValues[column.rawValue].removeAll(keepingCapacity: true)
        }
    }

    private mutating func saveDictionary(_ dictionary: TermDictionary) throws {
        var block = TermBlock()
        var lowerBound: [UInt8] = []
        func flushBlock(upperBound: [UInt8]) throws {
            let storedBlock = StoredTermBlock(
                id: nextBlockID, segmentID: segmentID, dictionary: dictionary, lowerBound: lowerBound,
                upperBound: upperBound, terms: block.termBytes)
            try storedBlock.insert(postings: block.postingBytes, into: database)
            nextBlockID += 1
            lowerBound = upperBound
            block = TermBlock()
        }

        var entries = postingsByDictionary[dictionary.rawValue].map {
            (term: TermBlock.encodeTerm($0.key), postings: $0.value)
        }
        entries.sort { $0.term.lexicographicallyPrecedes($1.term) }
        for entry in entries {
            if !block.hasCapacity(for: entry.term, postingCount: entry.postings.count) {
                try flushBlock(upperBound: block.lastTerm)
            }
            block.append(entry.term, postings: entry.postings)
        }
        try flushBlock(upperBound: StoredTermBlock.maxBound)
    }
}
