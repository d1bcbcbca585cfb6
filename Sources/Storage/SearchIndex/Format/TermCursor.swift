import SQLite

/// Iterates over the terms of one block that start with a prefix. A cursor is valid only inside
/// `IndexReader.scanTermBlocks`.
struct TermCursor {
    /// The range of terms to visit.
    struct Bounds {
        let prefix: UnsafeBufferPointer<UInt8>
        /// Whether a term must equal `prefix`.
        let isExactMatch: Bool
    }

    /// The number of leading bytes that the current term shares with the previous one; 0 at the start of a block.
    private(set) var sharedPrefixLength: Int = 0
    /// Whether the current term sorts after `bounds`, so that later blocks need not be read.
    private(set) var isPastBounds: Bool = false

    private let database: Connection
    private let segmentPositions: Range<Int>
    private let blockID: Int
    private let blockBytes: UnsafeBufferPointer<UInt8>
    private let bounds: Bounds
    private let termBuffer: UnsafeMutableBufferPointer<UInt8>
    private var termLength = 0
    private var offset = 0
    /// The number of leading bytes that the current term shares with `bounds.prefix`.
    private var matchedPrefixLength = 0
    private var postings: [UInt8]?
    private var postingRange = 0..<0

    /// `termBuffer` must have a capacity of `TermBlock.maxTermByteCount`.
    init(
        blockID: Int, blockBytes: UnsafeBufferPointer<UInt8>, of segment: Segment, within bounds: Bounds,
        termBuffer: UnsafeMutableBufferPointer<UInt8>, in database: Connection
    ) {
        self.blockID = blockID
        self.blockBytes = blockBytes
        self.bounds = bounds
        self.termBuffer = termBuffer
        self.database = database
        segmentPositions = segment.startPosition..<segment.startPosition + segment.documentCount
    }

    var termBytes: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: termBuffer.baseAddress, count: termLength) }
    var term: String { String(decoding: termBytes, as: UTF8.self) }

    /// Moves to the next term within `bounds`. Returns false if the block has no more such terms.
    @inline(always)
    mutating func advance() throws -> Bool {
        let prefix = bounds.prefix
        while offset + 2 < blockBytes.count {
            try decodeNextTerm()
            matchedPrefixLength = min(matchedPrefixLength, sharedPrefixLength)
            while matchedPrefixLength < min(prefix.count, termLength),
                termBuffer[matchedPrefixLength] == prefix[matchedPrefixLength]
            { matchedPrefixLength += 1 }
            let hasPrefix = matchedPrefixLength == prefix.count
            isPastBounds =
                matchedPrefixLength < termLength
                && (hasPrefix ? bounds.isExactMatch : termBuffer[matchedPrefixLength] > prefix[matchedPrefixLength])
            if hasPrefix || isPastBounds { return !isPastBounds }
        }
        return false
    }

    /// Visits the current term's postings in ascending order, each with its document's position. Tombstoned documents
    /// are included.
    @inline(always)
    mutating func forEachPosting(_ visit: (Posting, _ position: Int) -> Void) throws {
        try forEachPosting(in: postingRange, visit)
    }

    /// Visits the postings of all remaining terms within `bounds`, which are contiguous in the blob.
    @inline(always)
    mutating func forEachPostingInBounds(_ visit: (Posting, _ position: Int) -> Void) throws {
        guard try advance() else { return }
        let start = postingRange.lowerBound
        var end = postingRange.upperBound
        while try advance() { end = postingRange.upperBound }
        try forEachPosting(in: start..<end, visit)
    }

    @inline(always)
    private mutating func decodeNextTerm() throws {
        sharedPrefixLength = Int(blockBytes[offset])
        let end = sharedPrefixLength + Int(blockBytes[offset + 1])
        offset += 2
        guard sharedPrefixLength <= termLength, end <= termBuffer.count,
            offset + end - sharedPrefixLength < blockBytes.count
        else {
            throw SearchIndexError.corrupt
        }
        termLength = end
        for byteIndex in sharedPrefixLength..<end {
            termBuffer[byteIndex] = blockBytes[offset]
            offset &+= 1
        }
        var postingCount = 0
        var shift = 0
        repeat {
            postingCount |= Int(blockBytes[offset] & 0x7F) &<< shift
            shift += 7
            offset += 1
        } while blockBytes[offset - 1] >= 0x80 && offset < blockBytes.count && shift < 35
        postingRange = postingRange.upperBound..<postingRange.upperBound + postingCount
    }

    @inline(always)
    private mutating func forEachPosting(in range: Range<Int>, _ visit: (Posting, Int) -> Void) throws {
        if postings == nil { postings = try StoredTermBlock.readPostings(blockID: blockID, from: database) }
        guard let postings, range.upperBound * 4 <= postings.count else { throw SearchIndexError.corrupt }
        let positions = segmentPositions
        for index in range {
            let posting = Posting(bits: postings.loadInteger(at: index * 4, as: UInt32.self))
            if posting.ordinal < positions.count { visit(posting, positions.lowerBound + posting.ordinal) }
        }
    }

}
