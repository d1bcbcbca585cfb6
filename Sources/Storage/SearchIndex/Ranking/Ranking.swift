/// A sorted sequence of accounts: the relevance tiers in order, each sorted separately.
package struct Ranking {
    private let tiers: [(sorter: PartialSorter, count: Int)]
    private let index: IndexReader

    /// `tiers` must be empty, or be disjoint and cover `accounts`.
    init(_ accounts: AccountBitset, tiers: [AccountBitset], by key: OrderKey, isReversed: Bool, in index: IndexReader) {
        let tierAccounts = tiers.isEmpty ? [accounts] : tiers.map(accounts.intersection)
        self.tiers = (isReversed ? tierAccounts.reversed() : tierAccounts).map {
            (PartialSorter(accounts: $0, key: key, isReversed: isReversed, index: index), $0.count)
        }.filter { $0.count > 0 }
        self.index = index
    }

    /// Reads the column chunks that sorting needs, so that corruption is detected before any result is delivered.
    package func verifyChunks() throws {
        for (sorter, _) in tiers {
            for chunkIndex in 0..<sorter.accounts.capacity / ColumnChunk.capacity
            where sorter.accounts.hasMembers(inChunk: chunkIndex) {
                _ = try index.loadChunk(chunkIndex, of: .id)
                try sorter.key.forEachKey(of: index.emptySet, inChunk: chunkIndex, in: index) { _, _ in }
            }
        }
        index.clearChunkCache()
    }

    /// Returns the IDs of the accounts whose ranks are in `range`.
    package func readIDs(in range: Range<Int>) throws -> [Int] {
        var ids: [Int] = []
        var tierStart = 0
        for (sorter, count) in tiers {
            let rangeInTier = (range.lowerBound - tierStart..<range.upperBound - tierStart).clamped(to: 0..<count)
            tierStart += count
            // Skipping an entry costs as much as reading it, so a range in the second half is read in reverse.
            if rangeInTier.lowerBound > count / 2 {
                let reversedRange = count - rangeInTier.upperBound..<count - rangeInTier.lowerBound
                ids += try sorter.reversed.readEntries(in: reversedRange).reversed().map(\.id)
            } else {
                ids += try sorter.readEntries(in: rangeInTier).map(\.id)
            }
        }
        return ids
    }

    /// Visits the first `limit` account IDs in batches, so that memory use does not grow with `limit`.
    package func forEachID(limit: Int, _ visit: (Int) throws -> Void) throws {
        var remainingCount = limit
        for (var sorter, var count) in tiers {
            // Every order other than the segment order scans all accounts for each batch, so it uses larger batches.
            let maxBatchCount = sorter.key.isSegmentOrder ? 1 << 13 : 1 << 18
            while remainingCount > 0, count > 0 {
                let entryCount = min(remainingCount, count, maxBatchCount)
                for entry in try sorter.readEntries(in: 0..<entryCount) {
                    try visit(entry.id)
                    sorter.accounts.remove(entry.position)
                }
                remainingCount -= entryCount
                count -= entryCount
                if entryCount == maxBatchCount { index.clearChunkCache() }
            }
        }
    }

    /// Returns the zero-based rank of the account `id`, or nil if the ranking does not contain it.
    package func rank(of id: Int) throws -> Int? {
        guard let position = try index.findPositions(of: [id]).first else { return nil }
        var tierStart = 0
        for (sorter, count) in tiers {
            if sorter.accounts.contains(position) { return try sorter.rank(of: position).map { tierStart + $0 } }
            tierStart += count
        }
        return nil
    }
}
