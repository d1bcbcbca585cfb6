import SQLite

/// Up to 65,536 documents that were indexed together, numbered by descending follower count and then by ID. Terms and
/// columns are immutable: a changed account is tombstoned and indexed again in a new segment.
struct Segment {
    static let maxDocumentCount: Int = 1 << 16

    let id: Int
    let documentCount: Int
    /// The position of the first document. Each preceding segment occupies a whole number of chunks.
    let startPosition: Int
    /// The ordinals of the documents that are not tombstoned.
    var liveDocuments: AccountBitset

    var chunkIndices: Range<Int> {
        let firstIndex = startPosition / ColumnChunk.capacity
        return firstIndex..<firstIndex + ColumnChunk.chunkCount(forDocumentCount: documentCount)
    }

    static func readAll(from database: Connection) throws -> [Segment] {
        var startPosition = 0
        return try database.fetchAll("SELECT id, size, live_documents FROM search_segments ORDER BY id") { row in
            let id = try row.readIndexInteger("id")
            let documentCount = try row.readIndexInteger("size")
            let bytes = try ChecksummedBlob.decode(row.readIndexBlob("live_documents"), keys: [id, documentCount])
            let segment = Segment(
                id: id, documentCount: documentCount, startPosition: startPosition,
                liveDocuments: AccountBitset(bytes: bytes))
            guard (1...maxDocumentCount).contains(documentCount),
                segment.liveDocuments.capacity == segment.chunkIndices.count * ColumnChunk.capacity
            else {
                throw SearchIndexError.corrupt
            }
            startPosition += segment.liveDocuments.capacity
            return segment
        }
    }

    func save(in database: Connection) throws {
        let blob = ChecksummedBlob.encode(liveDocuments.bytes, keys: [id, documentCount])
        try database.execute("REPLACE INTO search_segments VALUES (?, ?, ?)", [id, documentCount, blob])
    }

    func delete(from database: Connection) throws {
        let blockIDs = StoredTermBlock.idRange(segmentID: id)
        for table in ["search_terms", "search_postings"] {
            try database.execute(
                "DELETE FROM \(table) WHERE id >= ? AND id < ?", [blockIDs.lowerBound, blockIDs.upperBound])
        }
        let keys = [id, id + 1].map { ColumnChunk.makeKey(segmentID: $0, column: .id, chunkIndex: 0) }
        try database.execute("DELETE FROM search_columns WHERE key >= ? AND key < ?", keys)
        try database.execute("DELETE FROM search_segments WHERE id = ?", [id])
    }
}

extension [Segment] {
    /// A segment with fewer live documents than this is merged at the next update.
    private static var minLiveDocumentCount: Int { 64 }
    /// The number of segments in one size tier at which they are merged.
    private static var mergeFactor: Int { 8 }

    /// Returns the segments to reindex together with `newDocumentCount` new documents. Merging segments of similar size
    /// keeps the segment count low, and reindexes each account only a few times.
    func selectSegmentsToMerge(newDocumentCount: Int) -> [Segment] {
        var remainingSegments = map { (segment: $0, count: $0.liveDocuments.count) }
        var selectedSegments: [Segment] = []
        var mergedCount = newDocumentCount
        func selectSegments(where shouldMerge: (_ count: Int, _ documentCount: Int) -> Bool) {
            for (segment, count) in remainingSegments where shouldMerge(count, segment.documentCount) {
                selectedSegments.append(segment)
                mergedCount += count
            }
            remainingSegments.removeAll { shouldMerge($0.count, $0.segment.documentCount) }
        }
        selectSegments { count, documentCount in count < Self.minLiveDocumentCount || count < documentCount / 2 }
        while mergedCount < Segment.maxDocumentCount / 2 {
            let tier = Self.sizeTier(of: mergedCount)
            guard remainingSegments.count(where: { Self.sizeTier(of: $0.count) == tier }) >= Self.mergeFactor - 1 else {
                break
            }
            selectSegments { count, _ in Self.sizeTier(of: count) == tier }
        }
        return selectedSegments
    }

    /// Returns the logarithm of `count` to the base `mergeFactor`, rounded down.
    private static func sizeTier(of count: Int) -> Int {
        (count.bitWidth - count.leadingZeroBitCount - 1) / mergeFactor.trailingZeroBitCount
    }
}
