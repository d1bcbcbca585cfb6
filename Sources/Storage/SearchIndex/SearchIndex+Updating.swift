import SQLite

/// Incremental updates. Each method must run in a write transaction, and rebuilds a corrupt index.
extension SearchIndex {
    /// Reindexes the accounts in `search_pending`. The caller must call this method before every commit.
    package func update() throws {
        let changedIDs = try database.fetchIntegers("SELECT account_id FROM search_pending")
        guard !changedIDs.isEmpty else { return }
        try withRebuildOnCorruption {
            try tombstonePendingAccounts()
            let segments = try Segment.readAll(from: database).selectSegmentsToMerge(newDocumentCount: changedIDs.count)
            try writeSegments(for: changedIDs + deleteSegments(segments))
        }
    }

    /// Rewrites every segment that still contains the terms of a deleted account.
    package func purgeDeletedAccounts() throws {
        try update()
        try withRebuildOnCorruption {
            let reader = try IndexReader(database)
            let segments = try reader.segments.filter { try containsDeletedAccount($0, in: reader) }
            try writeSegments(for: deleteSegments(segments))
        }
    }

    /// Indexes `accountIDs` in new segments of equal size, and updates the stored counts.
    func writeSegments(for accountIDs: [Int], onProgress: (Int) -> Void = { _ in }) throws {
        let sortedIDs = accountIDs.sorted()
        let segmentCount = (sortedIDs.count + Segment.maxDocumentCount - 1) / Segment.maxDocumentCount
        for index in 0..<segmentCount {
            let start = sortedIDs.count * index / segmentCount
            let end = sortedIDs.count * (index + 1) / segmentCount
            try SegmentWriter.writeSegment(for: sortedIDs[start..<end], to: database)
            onProgress(end)
        }
        let storedSegmentCount = try database.fetchInteger("SELECT count(*) FROM search_segments")
        try IndexStateKey.segmentCount.write(storedSegmentCount, to: database)
        try IndexStateKey.listedCount.write(IndexReader(database).findListedAccounts().count, to: database)
    }

    private func withRebuildOnCorruption(_ body: () throws -> Void) throws {
        do { try body() } catch is SearchIndexError { try rebuild() }
    }

    /// Deletes `segments` and returns the IDs of their live accounts, which the caller must index again.
    private func deleteSegments(_ segments: [Segment]) throws -> [Int] {
        let reader = try IndexReader(database)
        var accountIDs: [Int] = []
        for segment in segments {
            try segment.liveDocuments.forEachPosition {
                accountIDs.append(try reader.readAccountID(at: segment.startPosition + $0))
            }
            try segment.delete(from: database)
            reader.clearChunkCache()
        }
        return accountIDs
    }

    private func containsDeletedAccount(_ segment: Segment, in reader: IndexReader) throws -> Bool {
        let tombstonedIDs = try (0..<segment.documentCount).filter { !segment.liveDocuments.contains($0) }.map {
            try reader.readAccountID(at: segment.startPosition + $0)
        }
        let sql = "SELECT EXISTS (SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT id FROM accounts))"
        return try database.fetchFlag(sql, [tombstonedIDs.jsonArray])
    }

    /// Marks the documents of the pending accounts as not live, and empties `search_pending`.
    private func tombstonePendingAccounts() throws {
        let reader = try IndexReader(database)
        // An account that was indexed must have an entry, or its old document would stay live.
        let tombstones = try reader.findAccounts(
            selectedBy: """
                SELECT account_id FROM search_pending p
                WHERE NOT is_new OR EXISTS (SELECT 1 FROM search_entries e WHERE e.account_id = p.account_id)
                """)
        for var segment in reader.segments where segment.chunkIndices.contains(where: tombstones.hasMembers) {
            for chunkIndex in segment.chunkIndices {
                tombstones.forEachPosition(inChunk: chunkIndex) {
                    segment.liveDocuments.remove($0 - segment.startPosition)
                }
            }
            try segment.save(in: database)
        }
        try database.execute("DELETE FROM search_entries WHERE account_id IN (SELECT account_id FROM search_pending)")
        try database.execute("DELETE FROM search_pending")
    }
}
