import Model

/// A query with the grouping and the sort order of its results.
package struct SearchRequest: Hashable, Sendable {
    package var query: Query
    /// The grouping. If nil, an empty query has the home sections and any other query has a single section.
    package var grouping: Grouping?
    /// The sort field, or nil to sort by relevance.
    package var sort: SortField?
    package var isReversed: Bool
    /// The time at which memberships and roles are evaluated, or nil for the present.
    package var asOf: Timestamp?
    /// Whether a result with few exact matches is followed by a section of fuzzy matches.
    package var includesFuzzyMatches: Bool
    /// Whether a result that is grouped by team also has a section for each team without matches.
    package var includesEmptyTeams: Bool = false
    /// Whether the search ignores every secret team that the query does not name exactly, as if it were not tracked.
    package var excludesSecretTeams: Bool = false

    package init(
        query: Query = Query(), grouping: Grouping? = nil, sort: SortField? = nil, isReversed: Bool = false,
        asOf: Timestamp? = nil, includesFuzzyMatches: Bool = false
    ) {
        self.query = query
        self.grouping = grouping
        self.sort = sort
        self.isReversed = isReversed
        self.asOf = asOf
        self.includesFuzzyMatches = includesFuzzyMatches
    }

    /// A copy that lists each account once instead of in the home sections, which repeat accounts.
    package var withoutHomeSections: SearchRequest {
        var request = self
        request.grouping = grouping ?? .ungrouped
        return request
    }

    /// Whether the result consists of the home sections: the highlights, followed by each source.
    package var showsHomeSections: Bool { query.terms.isEmpty && grouping == nil }
}
