/// Encodes consecutive terms of a dictionary with prefix compression. Each entry is the length of the prefix shared
/// with the previous term, the suffix length, the suffix, and the posting count as a varint. The postings form a
/// separate blob, so that a scan of the terms does not read them.
struct TermBlock {
    static let maxTermByteCount: Int = 255
    /// At this size, two blocks fit in one database page.
    private static let targetTermsByteCount = 1900
    private static let targetPostingsByteCount = 16_000

    private(set) var termBytes: [UInt8] = []
    private(set) var postingBytes: [UInt8] = []
    private(set) var lastTerm: [UInt8] = []

    /// Returns the UTF-8 bytes of `term`, truncated to `maxTermByteCount` at a scalar boundary.
    static func encodeTerm(_ term: String) -> [UInt8] {
        var bytes = Array(term.utf8)
        while bytes.count > maxTermByteCount {
            while let lastByte = bytes.popLast(), UTF8.isContinuation(lastByte) {}
        }
        return bytes
    }

    func hasCapacity(for term: [UInt8], postingCount: Int) -> Bool {
        termBytes.isEmpty
            || termBytes.count + term.count <= Self.targetTermsByteCount
                && postingBytes.count + 4 * postingCount <= Self.targetPostingsByteCount
    }

    mutating func append(_ term: [UInt8], postings: [Posting]) {
        let sharedPrefixLength = zip(term, lastTerm).prefix { $0 == $1 }.count
        termBytes += [UInt8(sharedPrefixLength), UInt8(term.count - sharedPrefixLength)]
        termBytes += term[sharedPrefixLength...]
        var count = postings.count
        while count >= 0x80 {
            termBytes.append(UInt8(count & 0x7F | 0x80))
            count >>= 7
        }
        termBytes.append(UInt8(count))
        postings.map(\.bits.littleEndian).withUnsafeBytes { postingBytes += $0 }
        lastTerm = term
    }
}
