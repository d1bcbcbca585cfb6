/// A sorted list of non-overlapping byte ranges.
struct DisjointRanges: Sendable {
    private(set) var ranges: [Range<Int>] = []

    /// Sorts `ranges` and merges the overlapping ones.
    init(_ ranges: [Range<Int>] = []) {
        for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) { append(range) }
    }

    /// Appends `range`, or merges it into the last range if they overlap. `range` must not start before the last range.
    mutating func append(_ range: Range<Int>) {
        if let lastRange = ranges.last, range.lowerBound < lastRange.upperBound {
            ranges[ranges.count - 1] = lastRange.lowerBound..<max(lastRange.upperBound, range.upperBound)
        } else {
            ranges.append(range)
        }
    }

    func range(containing offset: Int) -> Range<Int>? {
        var low = 0
        var high = ranges.count
        while low < high {
            let middle = (low + high) / 2
            if ranges[middle].upperBound <= offset {
                low = middle + 1
            } else {
                high = middle
            }
        }
        return low < ranges.count && ranges[low].contains(offset) ? ranges[low] : nil
    }
}
