/// An integer that the index stores for every document, for filtering and sorting. The code 0 means NULL. The raw
/// values are part of the stored format.
enum Column: Int, CaseIterable {
    case id = 0
    case followerCount = 1
    case followingCount = 2
    case repositoryCount = 3
    case createdAt = 4
    /// The expiry time of the account's limited-availability status.
    case busyUntil = 5
    /// The first 8 bytes of the normalized login, so that the full text is read only to break ties.
    case login = 6
    /// The first 8 bytes of the normalized name.
    case name = 7

    /// Converts timestamps from milliseconds to seconds, which is GitHub's precision.
    private var divisor: Int { self == .createdAt || self == .busyUntil ? 1000 : 1 }

    func encodeValue(_ value: Int?) -> UInt64 { value.map { UInt64(max($0, 0) / divisor) + 1 } ?? 0 }

    /// Returns the codes of the values in `range`, or nil if `range` contains no storable value.
    func encodeRange(_ range: ClosedRange<Int>) -> ClosedRange<UInt64>? {
        let lowerBound = range.lowerBound > 0 ? encodeValue(range.lowerBound - 1) + 1 : 1
        return range.upperBound >= 0 && lowerBound <= encodeValue(range.upperBound)
            ? lowerBound...encodeValue(range.upperBound) : nil
    }

    /// Returns the first 8 bytes of `text` as a big-endian integer, so that codes sort as the texts do.
    static func encodePrefix(of text: String) -> UInt64 {
        var code: UInt64 = 0
        for (byteIndex, byte) in text.utf8.prefix(8).enumerated() { code |= UInt64(byte) << (56 - 8 * byteIndex) }
        return code
    }
}
