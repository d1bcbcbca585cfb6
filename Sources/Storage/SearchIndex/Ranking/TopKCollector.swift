/// Collects the `limit` smallest entries of a stream.
struct TopKCollector {
    struct Entry {
        /// The sort key. For a reversed order, `key` and `orderedID` are bitwise inverted.
        var key: UInt64 = .max
        var orderedID: UInt64 = .max
        var id: Int = 0
        var position: Int = 0

        func precedes(_ other: Entry) -> Bool { (key, orderedID) < (other.key, other.orderedID) }
    }

    /// The collected entries. They are sorted and cut to the limit only after `trim`.
    private(set) var entries: [Entry] = []
    /// An entry that sorts after this one cannot be among the first `limit`.
    private(set) var threshold: Entry = Entry()
    private let limit: Int
    private let keepsTies: Bool
    private var nextTrimCount: Int

    /// If `keepsTies` is true, entries beyond `limit` are retained if their key equals that of the last entry.
    init(limit: Int, keepsTies: Bool) {
        self.limit = limit
        self.keepsTies = keepsTies
        nextTrimCount = limit
    }

    /// Adds `entry` unless it sorts after `threshold`. Returns whether it was added.
    mutating func insert(_ entry: Entry) -> Bool {
        guard !threshold.precedes(entry) else { return false }
        entries.append(entry)
        if entries.count >= nextTrimCount { trim() }
        return true
    }

    mutating func trim() {
        entries.sort { $0.precedes($1) }
        guard entries.count >= limit else { return }
        threshold = keepsTies ? Entry(key: entries[limit - 1].key) : entries[limit - 1]
        while let lastEntry = entries.last, threshold.precedes(lastEntry) { entries.removeLast() }
        nextTrimCount = entries.count + entries.count / 2 + 1
    }
}
