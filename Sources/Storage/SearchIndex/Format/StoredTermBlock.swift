import SQLite

/// A row of `search_terms`.
///
/// The blocks of one dictionary in one segment form a chain: the first `lowerBound` is empty, each later one equals the
/// previous `upperBound`, and the last `upperBound` is `maxBound`. A reader uses the chain to detect a missing block.
struct StoredTermBlock {
    /// Sorts after every term, because UTF-8 never contains this byte.
    static let maxBound: [UInt8] = [0xFF]

    let id: Int
    let segmentID: Int
    let dictionary: TermDictionary
    let lowerBound: [UInt8]
    let upperBound: [UInt8]
    var terms: [UInt8]

    private var keys: [Int] { [id, segmentID, dictionary.rawValue] }

    /// The IDs that the blocks of a segment may have.
    static func idRange(segmentID: Int) -> Range<Int> { segmentID << 32..<(segmentID + 1) << 32 }

    /// Visits in order the blocks that may hold `firstTerm` or a later term, for as long as `visit` returns true.
    static func scan(
        _ dictionary: TermDictionary, segmentID: Int, from firstTerm: [UInt8], in database: Connection,
        _ visit: (StoredTermBlock) throws -> Bool
    ) throws {
        let sql = """
            SELECT id, lower_bound, upper_bound, terms FROM search_terms
            WHERE segment = ? AND dictionary = ? AND upper_bound >= ? ORDER BY upper_bound
            """
        var previousBound: [UInt8]?
        var isComplete = false
        try database.scanRows(sql, [segmentID, dictionary.rawValue, firstTerm]) { row in
            var block = StoredTermBlock(
                id: try row.readIndexInteger("id"), segmentID: segmentID, dictionary: dictionary,
                lowerBound: try row.readIndexBlob("lower_bound"), upperBound: try row.readIndexBlob("upper_bound"),
                terms: [])
            block.terms = try ChecksummedBlob.decode(
                row.readIndexBlob("terms"), keys: block.keys, bounds: [block.lowerBound, block.upperBound])
            let isChained = previousBound.map { $0 == block.lowerBound } ?? block.startsBefore(firstTerm)
            guard isChained else { throw SearchIndexError.corrupt }
            previousBound = block.upperBound
            isComplete = try !visit(block) || block.upperBound == maxBound
            return !isComplete
        }
        guard isComplete else { throw SearchIndexError.corrupt }
    }

    static func readPostings(blockID: Int, from database: Connection) throws -> [UInt8] {
        let blob = try database.fetchFirst("SELECT postings FROM search_postings WHERE id = ?", [blockID]) {
            try $0.readIndexBlob("postings")
        }
        return try ChecksummedBlob.decode(blob, keys: [blockID])
    }

    func insert(postings: [UInt8], into database: Connection) throws {
        let blob = ChecksummedBlob.encode(terms, keys: keys, bounds: [lowerBound, upperBound])
        try database.execute(
            "INSERT INTO search_terms VALUES (?, ?, ?, ?, ?, ?)",
            [id, segmentID, dictionary.rawValue, lowerBound, upperBound, blob])
        try database.execute(
            "INSERT INTO search_postings VALUES (?, ?)", [id, ChecksummedBlob.encode(postings, keys: [id])])
    }

    private func startsBefore(_ term: [UInt8]) -> Bool {
        lowerBound.isEmpty || lowerBound.lexicographicallyPrecedes(term)
    }
}
