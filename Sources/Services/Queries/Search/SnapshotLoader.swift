import Model
import Query
import Store

/// Loads snapshots for the browser. The last search's results are cached until the cache's version changes.
package struct SnapshotLoader {
    private struct CachedSearch {
        let request: SearchRequest
        let results: SearchResults
        let completeness: Completeness
    }

    private let cacheReader: CacheReader
    private var cachedSearch: CachedSearch?
    private var version: CacheReader.Version?
    private var revision = 0

    package init(_ cacheReader: CacheReader) { self.cacheReader = cacheReader }

    package mutating func loadSnapshot(
        for request: SnapshotRequest, at now: Timestamp = .now
    ) throws -> SearchSnapshot {
        if !cacheReader.isCurrent { cachedSearch = nil }
        return try cacheReader.withReadTransaction(at: now) { queries, version in
            if version != self.version {
                self.version = version
                cachedSearch = nil
                revision += 1
            }
            let search =
                try cachedSearch.flatMap { $0.request == request.search ? $0 : nil }
                ?? Self.runSearch(request.search, in: queries)
            cachedSearch = search
            let results = search.results

            var snapshot = SearchSnapshot(
                search: request.search, revision: revision, sections: try Self.loadSections(results, for: request),
                totalAccountCount: results.matchCount)
            snapshot.completeness = search.completeness
            snapshot.detail = try request.detailAccountID.flatMap(queries.loadAccountDetail)
            return snapshot
        }
    }

    private static func runSearch(_ request: SearchRequest, in queries: QueryService) throws -> CachedSearch {
        let results = try queries.search(request, groupLimit: SearchResults.maxBrowsedGroupCount)
        return CachedSearch(request: request, results: results, completeness: try results.assessCompleteness())
    }

    /// Returns the sections with their requested ranges loaded. If the selected account is not in its section's range,
    /// the range around its new index is loaded instead.
    private static func loadSections(_ results: SearchResults, for request: SnapshotRequest) throws -> [ResultSection] {
        var sections = try results.sections.enumerated().map { index, section in
            let range =
                request.rangesBySectionID.isEmpty && index == 0
                ? 0..<request.preloadCount : request.rangesBySectionID[section.id]
            return try range.map { try results.loadRange($0, of: section) } ?? section
        }
        guard let id = request.selectedAccountID,
            !sections.contains(where: { $0.id == request.selectedSectionID && $0.viewModels.contains { $0.id == id } }),
            let (sectionID, accountIndex) = try results.locateAccount(id, preferring: request.selectedSectionID),
            let sectionIndex = sections.firstIndex(where: { $0.id == sectionID })
        else { return sections }
        sections[sectionIndex] = try results.loadRange(
            accountIndex - request.preloadCount..<accountIndex + request.preloadCount, of: sections[sectionIndex])
        return sections
    }
}
