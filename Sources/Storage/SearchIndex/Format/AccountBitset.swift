/// A set of documents, with one bit for each position. Only bitsets from the same `IndexReader` may be combined.
struct AccountBitset {
    private var words: [UInt64]

    /// Creates an empty set. `capacity` is rounded up to a multiple of `ColumnChunk.capacity`.
    init(capacity: Int) {
        words = [UInt64](
            repeating: 0, count: ColumnChunk.chunkCount(forDocumentCount: capacity) * ColumnChunk.capacity / 64)
    }

    init(bytes: [UInt8]) {
        self.init(capacity: bytes.count * 8)
        words.withUnsafeMutableBytes { $0.copyBytes(from: bytes) }
    }

    init(concatenating sets: [AccountBitset]) {
        words = []
        words.reserveCapacity(sets.reduce(0) { $0 + $1.words.count })
        for set in sets { words += set.words }
    }

    var bytes: [UInt8] { words.withUnsafeBytes(Array.init) }
    var capacity: Int { words.count * 64 }
    var isEmpty: Bool { words.allSatisfy { $0 == 0 } }

    var count: Int {
        var count = 0
        for word in words where word != 0 { count += word.nonzeroBitCount }
        return count
    }

    func contains(_ position: Int) -> Bool { words[position >> 6] & Self.bitMask(for: position) != 0 }
    mutating func insert(_ position: Int) { words[position >> 6] |= Self.bitMask(for: position) }
    mutating func remove(_ position: Int) { words[position >> 6] &= ~Self.bitMask(for: position) }

    func union(_ other: AccountBitset) -> AccountBitset { combined(with: other, |) }
    func intersection(_ other: AccountBitset) -> AccountBitset { combined(with: other, &) }
    func subtracting(_ other: AccountBitset) -> AccountBitset { combined(with: other) { $0 & ~$1 } }

    func hasMembers(inChunk chunkIndex: Int) -> Bool {
        Self.wordIndices(ofChunk: chunkIndex).contains { words[$0] != 0 }
    }

    @inline(always)
    func forEachPosition(inChunk chunkIndex: Int, _ visit: (Int) throws -> Void) rethrows {
        for index in Self.wordIndices(ofChunk: chunkIndex) {
            var word = words[index]
            while word != 0 {
                try visit(index << 6 | word.trailingZeroBitCount)
                word &= word - 1
            }
        }
    }

    func forEachPosition(_ visit: (Int) throws -> Void) rethrows {
        for chunkIndex in 0..<capacity / ColumnChunk.capacity { try forEachPosition(inChunk: chunkIndex, visit) }
    }

    private static func bitMask(for position: Int) -> UInt64 { 1 &<< UInt64(truncatingIfNeeded: position) }

    private static func wordIndices(ofChunk chunkIndex: Int) -> Range<Int> {
        chunkIndex * ColumnChunk.capacity / 64..<(chunkIndex + 1) * ColumnChunk.capacity / 64
    }

    /// Applies `combine` to each pair of words. A result that equals an operand shares that operand's storage, because
    /// the page faults of a new allocation cost more than the comparison.
    @inline(always)
    private func combined(with other: AccountBitset, _ combine: (UInt64, UInt64) -> UInt64) -> AccountBitset {
        var differenceFromSelf: UInt64 = 0
        var differenceFromOther: UInt64 = 0
        for (word, otherWord) in zip(words, other.words) {
            differenceFromSelf |= combine(word, otherWord) ^ word
            differenceFromOther |= combine(word, otherWord) ^ otherWord
        }
        guard differenceFromSelf != 0 && differenceFromOther != 0 else { return differenceFromSelf == 0 ? self : other }
        var result = self
        result.words.withUnsafeMutableBufferPointer { result in
            for index in result.indices { result[index] = combine(result[index], other.words[index]) }
        }
        return result
    }
}
