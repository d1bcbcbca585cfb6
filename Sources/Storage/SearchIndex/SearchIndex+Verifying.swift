import SQLite

extension SearchIndex {
    /// Reads every blob, and throws `SearchIndexError` if one is missing or has a wrong checksum.
    package func verifyChecksums() throws {
        let reader = try makeReader()
        for segment in reader.segments {
            for dictionary in TermDictionary.allCases {
                try StoredTermBlock.scan(dictionary, segmentID: segment.id, from: [], in: database) { block in
                    _ = try StoredTermBlock.readPostings(blockID: block.id, from: database)
                    return true
                }
            }
            for column in Column.allCases {
                for chunkIndex in segment.chunkIndices { _ = try reader.loadChunk(chunkIndex, of: column) }
            }
        }
        guard try readListedCount() == reader.findListedAccounts().count else { throw SearchIndexError.corrupt }
        let entryCount = try database.fetchInteger("SELECT count(*) FROM search_entries")
        guard entryCount == reader.liveDocuments.count else { throw SearchIndexError.corrupt }
    }

    /// Throws `SearchIndexError` unless the index holds exactly what a rebuild would derive from the cache's rows.
    package func verifyContents() throws {
        try verifyChecksums()
        let reader = try makeReader()
        let fingerprints = try computeFingerprints(in: reader)
        let accountIDs = try database.fetchIntegers("SELECT id FROM accounts")
        var normalizationCache = IndexedAccount.NormalizationCache()
        try IndexedAccount.forEach(of: accountIDs, in: database) { account in
            var expectedFingerprint = 0
            account.forEachTerm(ordinal: 0, cache: &normalizationCache) {
                expectedFingerprint &+= Self.hashPosting($0, TermBlock.encodeTerm($1), $2)
            }
            guard let position = try reader.findPositions(of: [account.id]).first,
                reader.liveDocuments.contains(position),
                fingerprints[position] == expectedFingerprint,
                try Column.allCases.allSatisfy({
                    try reader.readValue(of: $0, at: position) == account.encodeValue(of: $0)
                })
            else { throw SearchIndexError.corrupt }
        }
        guard reader.liveDocuments.count == accountIDs.count else { throw SearchIndexError.corrupt }
    }

    /// Returns for each position the sum of the hashes of its postings, which does not depend on their order.
    private func computeFingerprints(in reader: IndexReader) throws -> [Int] {
        var fingerprints = [Int](repeating: 0, count: reader.liveDocuments.capacity)
        for dictionary in TermDictionary.allCases {
            try reader.forEachTerm(in: dictionary) { cursor in
                let term = Array(cursor.termBytes)
                try cursor.forEachPosting { fingerprints[$1] &+= Self.hashPosting(dictionary, term, $0) }
            }
        }
        return fingerprints
    }

    private static func hashPosting(_ dictionary: TermDictionary, _ term: [UInt8], _ posting: Posting) -> Int {
        var hasher = Hasher()
        hasher.combine(dictionary)
        hasher.combine(term)
        hasher.combine(posting.fieldAndTokenPosition)
        return hasher.finalize()
    }
}
