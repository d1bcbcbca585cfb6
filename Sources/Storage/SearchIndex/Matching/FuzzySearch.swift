import Model
import Query

/// Finds the accounts that match the query's tokens within a small edit distance, or whose login contains them.
struct FuzzySearch {
    /// The penalties by which fuzzy matches are ranked. The penalties of a match are summed.
    private enum Cost {
        static let prefix: UInt8 = 1
        static let outsideNames: UInt8 = 2
        static let edit: UInt8 = 4
        static let loginSubstring: UInt8 = 5
        static let editedPrefix: UInt8 = 2
        static let noMatch = UInt8.max
    }

    /// A query with more tokens has no fuzzy matches, because each token costs one scan of the dictionaries and names
    /// rarely have more tokens.
    private static let maxTokenCount = 6
    /// The maximum total length of the tokens, in characters, for which `matchSpacingVariants` searches.
    private static let maxJoinedLength = 40

    private let dictionaries: [TermDictionary]
    private let index: IndexReader

    init(in dictionaries: [TermDictionary], of index: IndexReader) {
        self.dictionaries = dictionaries
        self.index = index
    }

    /// Returns the `candidates` that fuzzily match every token, in sets of equal cost, lowest cost first.
    func findTiers(for phrases: [Query.Phrase], among candidates: AccountBitset) throws -> [AccountBitset] {
        let tokens = phrases.flatMap { phrase in
            phrase.normalizedVariants[0].tokens.map { (text: $0, field: phrase.field) }
        }
        guard (1...Self.maxTokenCount).contains(tokens.count) else { return [] }
        var remainingCandidates = candidates
        var costs: [[UInt8]] = []
        // The longest token is matched first, because it is the most selective and often leaves no candidates.
        for token in tokens.sorted(by: { $0.text.count > $1.text.count }) where !remainingCandidates.isEmpty {
            let tokenMatches = try matchToken(token.text, in: token.field, among: remainingCandidates)
            remainingCandidates = tokenMatches.accounts
            costs.append(tokenMatches.costs)
        }
        let isFreeText = tokens.allSatisfy { $0.field == nil }
        let spacingMatches =
            isFreeText ? try matchSpacingVariants(tokens.map(\.text)).intersection(candidates) : index.emptySet

        var tiers = [Int(Cost.edit): spacingMatches]
        remainingCandidates.subtracting(spacingMatches).forEachPosition { position in
            tiers[costs.reduce(0) { $0 + Int($1[position]) }, default: index.emptySet].insert(position)
        }
        return tiers.sorted { $0.key < $1.key }.map(\.value)
    }

    private func matchToken(
        _ token: String, in field: Query.SearchField?, among candidates: AccountBitset
    ) throws -> (accounts: AccountBitset, costs: [UInt8]) {
        var matches = index.emptySet
        var costs = [UInt8](repeating: Cost.noMatch, count: matches.capacity)
        let fields = IndexedField.searchedFields(for: field)
        let fieldMask = FieldMask(fields)
        let loginMask = FieldMask([.login])
        for dictionary in dictionaries where fields.contains(where: { $0.dictionary == dictionary }) {
            let baseCost = dictionary == .names ? 0 : Cost.outsideNames
            func recordPostings(_ cursor: inout TermCursor, cost: UInt8?, containsPattern: Bool) throws {
                let defaultCost = cost.map { $0 + baseCost } ?? Cost.noMatch
                let loginCost = containsPattern ? min(defaultCost, Cost.loginSubstring) : defaultCost
                try cursor.forEachPosting { posting, position in
                    let cost = loginMask.contains(posting) ? loginCost : defaultCost
                    guard fieldMask.contains(posting), candidates.contains(position), cost < costs[position] else {
                        return
                    }
                    costs[position] = cost
                    matches.insert(position)
                }
            }
            guard var matcher = EditDistanceMatcher(pattern: token) else {
                try index.forEachTerm(in: dictionary, startingWith: token) {
                    try recordPostings(
                        &$0, cost: $0.termBytes.count == token.utf8.count ? 0 : Cost.prefix, containsPattern: false)
                }
                continue
            }
            try index.scanTermBlocks(dictionary) { cursor in
                while let match = try matcher.findNextMatch(at: &cursor) {
                    try recordPostings(&cursor, cost: Self.cost(of: match), containsPattern: match.containsPattern)
                }
            }
        }
        return (matches, costs)
    }

    private static func cost(of match: EditDistanceMatcher.FuzzyMatch) -> UInt8? {
        let termCost = match.editDistance.map { UInt8($0) * Cost.edit }
        let prefixCost = match.prefixEditDistance.map {
            $0 == 0 ? Cost.prefix : UInt8($0) * Cost.edit + Cost.editedPrefix
        }
        return termCost.map { min($0, prefixCost ?? Cost.noMatch) } ?? prefixCost
    }

    /// Returns the accounts whose login or name matches `tokens` after one space is inserted, removed or moved.
    private func matchSpacingVariants(_ tokens: [String]) throws -> AccountBitset {
        let characters = Array(tokens.joined())
        guard tokens.count <= 2, (4...Self.maxJoinedLength).contains(characters.count) else { return index.emptySet }
        let spaceOffsets =
            tokens.count == 1 ? Array(2...characters.count - 2) : [tokens[0].count - 1, tokens[0].count + 1, 0]
        return try spaceOffsets.filter { $0 < characters.count }.reduce(index.emptySet) { matches, spaceOffset in
            guard let phrase = Query.Phrase(String(characters[..<spaceOffset] + " " + characters[spaceOffset...]))
            else {
                return matches
            }
            return matches.union(try index.findAccounts(with: phrase, in: .names))
        }
    }
}

extension EditDistanceMatcher {
    /// Advances `cursor` to the block's next term that matches the pattern. Returns nil at the end of the block.
    fileprivate mutating func findNextMatch(at cursor: inout TermCursor) throws -> FuzzyMatch? {
        while try cursor.advance() {
            if let match = matchTerm(cursor.termBytes, sharedPrefixLength: cursor.sharedPrefixLength) {
                return match
            }
        }
        return nil
    }
}
