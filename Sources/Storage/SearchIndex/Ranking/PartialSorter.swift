/// Returns a range of a set in sorted order, without sorting the entries after that range.
struct PartialSorter {
    typealias Entry = TopKCollector.Entry

    var accounts: AccountBitset
    let key: OrderKey
    let isReversed: Bool
    let index: IndexReader

    var reversed: PartialSorter { PartialSorter(accounts: accounts, key: key, isReversed: !isReversed, index: index) }

    private var reversalMask: UInt64 { isReversed ? .max : 0 }

    func readEntries(in range: Range<Int>) throws -> ArraySlice<Entry> {
        guard !range.isEmpty else { return [] }
        var entries = try collectFirstEntries(range.upperBound)
        if let column = key.tieBreakerColumnName {
            var start = 0
            for end in entries.indices.map({ $0 + 1 })
            where end == entries.count || entries[end].key != entries[start].key {
                if end - start > 1 && end > range.lowerBound { try sortTiedEntries(&entries[start..<end], by: column) }
                start = end
            }
        }
        return entries[range.clamped(to: entries.indices)]
    }

    func rank(of position: Int) throws -> Int? {
        var targetKey: UInt64 = 0
        try key.forEachKey(of: accounts, inChunk: position / ColumnChunk.capacity, in: index) {
            if $0 == position { targetKey = $1 ^ reversalMask }
        }
        var precedingCount = 0
        var tieSorter = PartialSorter(accounts: index.emptySet, key: key, isReversed: isReversed, index: index)
        for chunkIndex in 0..<accounts.capacity / ColumnChunk.capacity where accounts.hasMembers(inChunk: chunkIndex) {
            try key.forEachKey(of: accounts, inChunk: chunkIndex, in: index) { otherPosition, value in
                if value ^ reversalMask < targetKey {
                    precedingCount += 1
                } else if value ^ reversalMask == targetKey {
                    tieSorter.accounts.insert(otherPosition)
                }
            }
        }
        return try tieSorter.readEntries(in: 0..<tieSorter.accounts.count).firstIndex { $0.position == position }.map {
            precedingCount + $0
        }
    }

    /// Returns the first `count` entries by key and ID. For a text key, entries that tie with the last are included.
    private func collectFirstEntries(_ count: Int) throws -> [Entry] {
        var collector = TopKCollector(limit: count, keepsTies: key.tieBreakerColumnName != nil)
        // The segments are read round-robin, one chunk at a time. In segment order, the best entries then come first
        // and the remaining chunks are never read.
        var unreadChunks = index.segments.map(\.chunkIndices)
        while !unreadChunks.isEmpty {
            for segmentIndex in unreadChunks.indices {
                guard
                    let chunkIndex = isReversed
                        ? unreadChunks[segmentIndex].popLast() : unreadChunks[segmentIndex].popFirst(),
                    accounts.hasMembers(inChunk: chunkIndex)
                else { continue }
                let acceptedAll = try collectChunk(chunkIndex, into: &collector)
                if key.isSegmentOrder && !acceptedAll { unreadChunks[segmentIndex] = 0..<0 }
            }
            unreadChunks.removeAll(where: \.isEmpty)
        }
        collector.trim()
        return collector.entries
    }

    /// Returns whether `collector` accepted every member of the chunk.
    private func collectChunk(_ chunkIndex: Int, into collector: inout TopKCollector) throws -> Bool {
        let reversalMask = reversalMask
        let thresholdKey = collector.threshold.key
        var candidates: [(position: Int, key: UInt64)] = []
        var acceptedAll = true
        try key.forEachKey(of: accounts, inChunk: chunkIndex, in: index) { position, value in
            if value ^ reversalMask <= thresholdKey {
                candidates.append((position, value ^ reversalMask))
            } else {
                acceptedAll = false
            }
        }
        guard !candidates.isEmpty else { return acceptedAll }
        let ids = try index.loadChunk(chunkIndex, of: .id)
        for (position, key) in candidates {
            let id = ids[position]
            let entry = Entry(
                key: key, orderedID: id ^ reversalMask, id: Int(truncatingIfNeeded: id), position: position)
            if !collector.insert(entry) { acceptedAll = false }
        }
        return acceptedAll
    }

    private func sortTiedEntries(_ tiedEntries: inout ArraySlice<Entry>, by column: String) throws {
        // Most ties are identical names, so each distinct text is normalized only once.
        var entriesByText: [String: [Entry]] = [:]
        var remainingEntries = tiedEntries
        try index.database.scanRows(
            "SELECT \(column) FROM json_each(?) ids LEFT JOIN accounts a ON a.id = ids.value",
            [tiedEntries.map(\.id).jsonArray]
        ) { row in
            let text = try row.optionalText(column) ?? ""
            if let entry = remainingEntries.popFirst() { entriesByText[text, default: []].append(entry) }
            return true
        }
        let keyedEntries = entriesByText.flatMap { text, entries in
            let bytes = Array(IndexedAccount.makeSortKey(text).utf8)
            return entries.map { (text: bytes, entry: $0) }
        }
        let sortedEntries = keyedEntries.sorted {
            $0.text == $1.text ? $0.entry.precedes($1.entry) : $0.text.lexicographicallyPrecedes($1.text) != isReversed
        }
        tiedEntries.replaceSubrange(tiedEntries.indices, with: sortedEntries.map(\.entry))
    }
}
