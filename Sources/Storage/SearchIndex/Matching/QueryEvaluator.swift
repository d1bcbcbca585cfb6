import Model
import Query
import SQLite

/// Evaluates a query against the search index. The results are valid until the cache's revision changes.
package struct QueryEvaluator {
    let index: IndexReader
    private(set) var membershipReader: MembershipReader
    let query: Query
    let scope: SearchScope
    private let orderKeyCache = OrderKeyCache()
    private let dictionaries: [TermDictionary]
    /// The phrases to which fuzzy matching applies.
    private var fuzzyPhrases: [Query.Phrase] = []
    /// The accounts that satisfy every query term other than `fuzzyPhrases`.
    private var fuzzyCandidates: AccountBitset
    private(set) var matchingAccounts: AccountBitset
    /// The accounts that satisfy every term that tests no membership. `SectionFilter` applies the other terms to them.
    private(set) var sectionCandidates: AccountBitset
    /// `sectionCandidates` partitioned by relevance, best first. The array is empty unless the query has free text.
    private var relevanceTiers: [AccountBitset] = []
    /// The matches whose login equals the free text, or nil unless the query has exactly one free-text phrase.
    private var exactLoginMatches: AccountBitset?

    /// Evaluates `query`. If `isForCompletion` is true, only logins and names are searched, and gone accounts are
    /// excluded.
    package init(_ query: Query, in scope: SearchScope, isForCompletion: Bool = false, searchIndex: SearchIndex) throws
    {
        index = try searchIndex.makeReader()
        membershipReader = try MembershipReader(in: index, at: scope.asOf)
        self.query = query
        self.scope = scope
        dictionaries = isForCompletion ? [.names] : [.names, .profile]
        let includesAllListedAccounts = scope.asOf == nil && scope.excludedLists.isEmpty
        fuzzyCandidates =
            includesAllListedAccounts
            ? membershipReader.listedAccounts : try membershipReader.findMembers(of: scope.lists)
        if query.includesFormerMembers {
            let formerMembers = try membershipReader.findPastMembers(excluding: scope.excludedLists).subtracting(
                fuzzyCandidates)
            membershipReader.formerMembers = formerMembers
            fuzzyCandidates = fuzzyCandidates.union(formerMembers)
        }
        if isForCompletion {
            fuzzyCandidates = fuzzyCandidates.subtracting(
                try index.findAccounts(with: TermDictionary.goneTerm, in: .state))
        }
        matchingAccounts = fuzzyCandidates
        sectionCandidates = fuzzyCandidates
        try applyTerms(query.terms)
    }

    package var allMatches: AccountSelection { AccountSelection(matchingAccounts) }

    /// Whether the matches differ in relevance.
    package var hasRelevanceTiers: Bool { !relevanceTiers.isEmpty }

    /// Discards the other matches if the query's only free-text phrase is the login of a match.
    package mutating func narrowToExactLogin() {
        guard let exactLoginMatches, !exactLoginMatches.isEmpty else { return }
        matchingAccounts = exactLoginMatches
        sectionCandidates = exactLoginMatches
    }

    /// Returns all accounts that match only with typos, in tiers by edit cost. The caller applies any limit.
    package func findFuzzyMatches() throws -> AccountSelection {
        let fuzzySearch = FuzzySearch(in: dictionaries, of: index)
        let tiers = try fuzzySearch.findTiers(for: fuzzyPhrases, among: fuzzyCandidates.subtracting(matchingAccounts))
        return AccountSelection(tiers.reduce(index.emptySet) { $0.union($1) }, relevanceTiers: tiers)
    }

    /// Returns `selection` sorted by `order`. With `byRelevance`, relevance takes precedence over `order`.
    package func makeRanking(
        of selection: AccountSelection, in order: AccountOrder, byRelevance: Bool, isReversed: Bool = false
    ) throws -> Ranking {
        Ranking(
            try selection.loadAccounts(), tiers: byRelevance ? selection.relevanceTiers ?? relevanceTiers : [],
            by: try orderKeyCache.loadKey(for: order, membershipReader: membershipReader), isReversed: isReversed,
            in: index)
    }

    /// Returns `selection` with tiers that rank the members of `lists` before all other accounts.
    package func prioritizeMembers(of lists: [TrackedList], in selection: AccountSelection) throws -> AccountSelection {
        let accounts = try selection.loadAccounts()
        let members = try membershipReader.findMembers(of: lists)
        let tiers = selection.relevanceTiers ?? (relevanceTiers.isEmpty ? [accounts] : relevanceTiers)
        return AccountSelection(
            accounts, relevanceTiers: tiers.map(members.intersection) + tiers.map { $0.subtracting(members) })
    }

    private mutating func applyTerms(_ terms: [Query.Term]) throws {
        var nameMatches = index.liveDocuments
        var logins: [String] = []
        var rangeTerms: [Query.Term] = []
        for term in terms where !term.testsMembership {
            switch term.condition {
            case .phrase(let phrase) where !term.isNegated:
                let (inNames, inAnyField) = try findPhrase(phrase)
                matchingAccounts = matchingAccounts.intersection(inAnyField)
                if phrase.isPrefix {
                    fuzzyPhrases.append(phrase)
                } else {
                    fuzzyCandidates = fuzzyCandidates.intersection(inAnyField)
                }
                guard phrase.field == nil else { continue }
                nameMatches = nameMatches.intersection(inNames)
                logins.append(phrase.text)
            case .range: rangeTerms.append(term)
            default: fuzzyCandidates = try filterAccounts(fuzzyCandidates, by: term)
            }
        }
        // Ranges are applied last, because they read only the chunks that still contain a candidate.
        for term in rangeTerms { fuzzyCandidates = try filterAccounts(fuzzyCandidates, by: term) }
        sectionCandidates = matchingAccounts.intersection(fuzzyCandidates)
        for term in terms where term.testsMembership { fuzzyCandidates = try filterAccounts(fuzzyCandidates, by: term) }
        matchingAccounts = sectionCandidates.intersection(fuzzyCandidates)

        guard !logins.isEmpty else { return }
        let loginMatches = try logins.reduce(index.emptySet) {
            $0.union(try index.findAccounts(selectedBy: "SELECT id AS account_id FROM accounts WHERE login = ?", [$1]))
        }
        if logins.count == 1 { exactLoginMatches = loginMatches.intersection(matchingAccounts) }
        relevanceTiers = [
            loginMatches, nameMatches.subtracting(loginMatches),
            sectionCandidates.subtracting(nameMatches).subtracting(loginMatches),
        ]
    }

    private func findPhrase(_ phrase: Query.Phrase) throws -> (inNames: AccountBitset, inAnyField: AccountBitset) {
        let matchesByDictionary = try dictionaries.map { try index.findAccounts(with: phrase, in: $0) }
        return (matchesByDictionary[0], matchesByDictionary.dropFirst().reduce(matchesByDictionary[0]) { $0.union($1) })
    }

    /// Returns the subset of `accounts` that satisfies `term`. `parentTerm` is the enclosing `OR` term, if any.
    func filterAccounts(
        _ accounts: AccountBitset, by term: Query.Term, in parentTerm: Query.Term? = nil
    ) throws -> AccountBitset {
        let satisfyingAccounts = try evaluateCondition(term.condition, in: parentTerm ?? term, among: accounts)
        return term.isNegated ? accounts.subtracting(satisfyingAccounts) : accounts.intersection(satisfyingAccounts)
    }

    /// Returns the documents that satisfy `condition`. The result may include positions outside `accounts`, so the
    /// caller must intersect it.
    private func evaluateCondition(
        _ condition: Query.Condition, in term: Query.Term, among accounts: AccountBitset
    ) throws -> AccountBitset {
        switch condition {
        case .phrase(let phrase): return try findPhrase(phrase).inAnyField
        case .punctuation(let text, let field):
            let sqlConditions = (field.map { [$0] } ?? Query.SearchField.allCases).map { "instr(\($0.rawValue), ?1)" }
            return try index.findAccounts(
                selectedBy: "SELECT id AS account_id FROM accounts WHERE \(sqlConditions.joined(separator: " OR "))",
                [text])
        case .source(let source): return try membershipReader.findMembers(of: scope.listsBySource[source] ?? [])
        case .account(let login): return try findAccounts(withIDs: scope.accountIDsByLogin[login].map { [$0] } ?? [])
        case .role(let roles):
            return try membershipReader.findMembers(of: scope.findMembershipLists(for: term, of: query), as: roles)
        case .membershipRange(let field, let range):
            let lists = scope.findMembershipLists(for: term, of: query)
            return try membershipReader.findMembers(of: lists, with: field, in: range)
        case .state(.former): return membershipReader.formerMembers ?? index.emptySet
        case .state(.busy):
            return try index.filterAccounts(accounts, in: scope.now.milliseconds + 1 ... .max, of: .busyUntil)
        case .language(let language): return try index.findAccounts(with: language.lowercased(), in: .language)
        case .type(let type): return try index.findAccounts(with: type.rawValue, in: .type)
        case .range(let field, let range): return try index.filterAccounts(accounts, in: range, of: field.column)
        case .anyOf(let terms):
            return try terms.reduce(index.emptySet) { $0.union(try filterAccounts(accounts, by: $1, in: term)) }
        }
    }
}

extension Query.RangeField {
    fileprivate var column: Column {
        switch self {
        case .followers: .followerCount
        case .following: .followingCount
        case .repositories: .repositoryCount
        case .created: .createdAt
        }
    }
}
