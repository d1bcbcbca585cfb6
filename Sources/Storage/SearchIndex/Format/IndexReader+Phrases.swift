import Model
import Query

extension IndexReader {
    /// Returns the documents that contain a variant of `phrase` in one of its fields that `dictionary` covers.
    func findAccounts(with phrase: Query.Phrase, in dictionary: TermDictionary) throws -> AccountBitset {
        var matches = emptySet
        let fields = FieldMask(IndexedField.searchedFields(for: phrase.field).filter { $0.dictionary == dictionary })
        guard !fields.isEmpty else { return matches }
        for variant in phrase.normalizedVariants {
            var leadingTokens = variant.tokens
            guard let lastToken = leadingTokens.popLast() else { continue }
            for segment in segments {
                let phraseEnds = try findPhraseEnds(of: leadingTokens, in: dictionary, of: segment)
                guard phraseEnds?.isEmpty != true else { continue }
                try scanTermBlocks(dictionary, for: lastToken, isExactMatch: !phrase.isPrefix, in: [segment]) {
                    cursor in
                    try cursor.forEachPostingInBounds { posting, position in
                        if fields.contains(posting), phraseEnds?.precedes(posting) ?? true { matches.insert(position) }
                    }
                }
            }
        }
        return matches
    }

    /// Returns the last posting of each consecutive occurrence of `tokens`, or nil if `tokens` is empty.
    private func findPhraseEnds(
        of tokens: [String], in dictionary: TermDictionary, of segment: Segment
    ) throws -> PhraseEnds? {
        var phraseEnds: PhraseEnds?
        for token in tokens where phraseEnds?.isEmpty != true {
            var nextEnds = PhraseEnds(capacity: segment.documentCount)
            try scanTermBlocks(dictionary, for: token, isExactMatch: true, in: [segment]) { cursor in
                try cursor.forEachPostingInBounds { posting, _ in
                    if phraseEnds?.precedes(posting) ?? true { nextEnds.append(posting) }
                }
            }
            phraseEnds = nextEnds
        }
        return phraseEnds
    }
}

/// The postings at which a partly matched phrase ends, in ascending order.
private struct PhraseEnds {
    private var ordinals: AccountBitset
    private var postings: [UInt32] = []

    init(capacity: Int) { ordinals = AccountBitset(capacity: capacity) }

    var isEmpty: Bool { postings.isEmpty }

    mutating func append(_ posting: Posting) {
        ordinals.insert(posting.ordinal)
        postings.append(posting.bits)
    }

    /// Returns whether the phrase ends at the token directly before `posting`.
    func precedes(_ posting: Posting) -> Bool {
        guard ordinals.contains(posting.ordinal) else { return false }
        let precedingBits = posting.bits &- 1
        var low = 0
        var high = postings.count
        while low < high {
            let middle = (low + high) / 2
            if postings[middle] < precedingBits { low = middle + 1 } else { high = middle }
        }
        return low < postings.count && postings[low] == precedingBits
    }
}
