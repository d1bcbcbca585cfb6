import Model
import Query
import SearchIndex
import Store

/// The results of a search, in sections. The results are valid until the cache's revision changes.
package final class SearchResults {
    /// The default group limits for printed output and for the browser. Further groups share one section.
    package static let maxPrintedGroupCount: Int = 12
    package static let maxBrowsedGroupCount: Int = 200
    /// A search with fewer matches than this also returns up to this many fuzzy matches.
    static let maxFuzzyMatchCount: Int = 10
    /// The number of additional IDs that are cached on each side of a requested range during scrolling.
    private static let scrollMargin = 1000

    /// The number of distinct matching accounts, excluding fuzzy matches.
    package let matchCount: Int

    let request: SearchRequest
    let scope: SearchScope
    let reader: Reader
    let searchSections: [SearchSection]
    /// The lists that are sections of the result, whether or not they contain a match.
    let groupedLists: [TrackedList]
    /// The lists that supply the membership attributes of an account outside a list's section.
    private(set) lazy var attributeLists = AttributeLists(
        scope.includedLists, roleLists: scope.findRoleLists(of: request))
    private(set) lazy var sourcesByListID: [Int: Source] = Dictionary(
        scope.lists.map { ($0.id, $0.source) }, uniquingKeysWith: { $1 })
    private lazy var includedContributorLists = scope.includedLists.filter { $0.source.kind == .contributors }
    let evaluator: QueryEvaluator
    private let indexBySectionID: [String: Int]
    private var cachedIDRanges: [String: (range: Range<Int>, ids: [Int])] = [:]

    init(
        _ request: SearchRequest, evaluator: QueryEvaluator, scope: SearchScope, reader: Reader, groupLimit: Int
    ) throws {
        self.request = request
        self.evaluator = evaluator
        self.scope = scope
        self.reader = reader
        groupedLists = scope.findGroupedLists(of: request)
        var sections = try SectionBuilder(evaluator: evaluator, scope: scope, reader: reader)
            .makeSections(for: request, groupLimit: groupLimit)
        // A term that is tested in each section's list can select other accounts than it does without grouping.
        let isFilteredBySection = !groupedLists.isEmpty && request.query.terms.contains(where: \.testsMembership)
        matchCount =
            try isFilteredBySection
            ? evaluator.countDistinctAccounts(in: sections.map(\.selection)) : evaluator.allMatches.count
        if request.includesFuzzyMatches && matchCount < Self.maxFuzzyMatchCount {
            let ids = try Self.findFuzzyMatchIDs(with: evaluator, limit: Self.maxFuzzyMatchCount)
            var fuzzySection = SearchSection("similar", .fuzzyMatches, try evaluator.selectAccounts(withIDs: ids))
            fuzzySection.fixedOrder = .explicit(ids)
            sections.append(fuzzySection)
        }
        self.searchSections = sections.filter { section in
            if case .team = section.heading.topic { true } else { section.heading.accountCount > 0 }
        }
        indexBySectionID = Dictionary(
            self.searchSections.enumerated().map { ($1.heading.id, $0) }, uniquingKeysWith: min)
    }

    /// The sections, with no accounts loaded.
    package var sections: [ResultSection] { searchSections.map(\.heading) }

    package func findFuzzyMatches(limit: Int) throws -> [Account] {
        try reader.fetchAccounts(ids: Self.findFuzzyMatchIDs(with: evaluator, limit: limit))
    }

    /// Returns the index of the account `id` in the section `sectionID`, or else in the first section that contains the
    /// account.
    package func locateAccount(
        _ id: Int, preferring sectionID: String?
    ) throws -> (sectionID: String, accountIndex: Int)? {
        for section in (sectionID.flatMap(findSection).map { [$0] } ?? []) + searchSections
        where try evaluator.contains(id, in: section.selection) {
            return try makeRanking(of: section).rank(of: id).map { (section.heading.id, $0) }
        }
        return nil
    }

    func findSection(_ sectionID: String) -> SearchSection? { indexBySectionID[sectionID].map { searchSections[$0] } }

    /// Returns the IDs in `range`. A second request for a section indicates scrolling, so `scrollMargin` more IDs on
    /// each side are cached to avoid a sort for every request.
    func readIDs(in range: Range<Int>, of section: SearchSection) throws -> [Int] {
        guard !range.isEmpty else { return [] }
        var cachedRange = cachedIDRanges[section.heading.id] ?? (0..<0, [])
        if range.clamped(to: cachedRange.range) != range {
            let margin = cachedRange.ids.isEmpty ? 0 : Self.scrollMargin
            cachedRange.range = (range.lowerBound - margin..<range.upperBound + margin).clamped(
                to: 0..<section.heading.accountCount)
            cachedRange.ids = try makeRanking(of: section).readIDs(in: cachedRange.range)
            cachedIDRanges[section.heading.id] = cachedRange
        }
        return Array(cachedRange.ids.dropFirst(range.lowerBound - cachedRange.range.lowerBound).prefix(range.count))
    }

    func makeRanking(of section: SearchSection) throws -> Ranking {
        if let order = section.fixedOrder {
            return try evaluator.makeRanking(of: section.selection, in: order, byRelevance: false)
        }
        return try evaluator.makeRanking(
            of: section.selection, in: chooseOrder(for: section), byRelevance: request.sort == nil,
            isReversed: request.isReversed)
    }

    /// Throws if an index chunk that ordering the matches would read is corrupt.
    func verifyChunks() throws {
        guard let firstSection = searchSections.first else { return }
        try evaluator.makeRanking(of: evaluator.allMatches, in: chooseOrder(for: firstSection), byRelevance: false)
            .verifyChunks()
    }

    /// Returns the requested order. The default is by login for letter groups, by contribution count for contributors,
    /// and otherwise by follower count.
    private func chooseOrder(for section: SearchSection) -> AccountOrder {
        if let sort = request.sort {
            guard let field = sort.membershipField else { return .field(sort) }
            let sectionHasValues = section.lists.contains { $0.source.kind.hasValues(for: field) }
            return .field(sort, lists: sectionHasValues ? section.lists : scope.includedOrAllLists)
        }
        if request.grouping == .letter { return .field(.login) }
        let sectionContributorLists = section.lists.filter { $0.source.kind == .contributors }
        if !sectionContributorLists.isEmpty { return .field(.contributions, lists: sectionContributorLists) }
        guard !evaluator.hasRelevanceTiers, !includedContributorLists.isEmpty else { return .field(.followers) }
        return .field(.contributions, lists: includedContributorLists)
    }

    private static func findFuzzyMatchIDs(with evaluator: QueryEvaluator, limit: Int) throws -> [Int] {
        let fuzzyMatches = try evaluator.findFuzzyMatches()
        return try evaluator.makeRanking(of: fuzzyMatches, in: .field(.followers), byRelevance: true)
            .readIDs(in: 0..<limit)
    }
}
