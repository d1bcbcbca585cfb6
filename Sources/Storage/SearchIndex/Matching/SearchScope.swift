import Model
import Query
import Text

/// The time at which a query is evaluated, and the lists that its sources resolve to.
package struct SearchScope {
    package var now: Timestamp
    /// The past timestamp to evaluate the query at, or nil for the current state.
    package var asOf: Timestamp?
    /// The lists that are active at `asOf`.
    package var lists: [TrackedList]
    package var listsBySource: [Source: [TrackedList]] = [:]
    /// The lists that the query's non-negated `in:` terms name.
    package var includedLists: [TrackedList] = []
    /// The lists that the search treats as untracked. They are in none of the other properties.
    package private(set) var excludedLists: [TrackedList] = []
    /// The accounts that the query's `user:` terms name. An unknown login has no entry.
    package var accountIDsByLogin: [String: Int] = [:]

    package init(now: Timestamp, asOf: Timestamp? = nil, lists: [TrackedList]) {
        self.now = now
        self.asOf = asOf
        self.lists = lists
    }

    /// The lists in which the membership values for sorting and grouping are looked up.
    package var includedOrAllLists: [TrackedList] { includedLists.isEmpty ? lists : includedLists }

    /// Returns the lists in which the roles and membership ranges of `term` are evaluated.
    package func findMembershipLists(for term: Query.Term, of query: Query) -> [TrackedList] {
        let sources = query.findMembershipSources(for: term)
        return sources.isEmpty ? lists : sources.flatMap { listsBySource[$0] ?? [] }.uniqued
    }

    /// Removes `excludedLists` from the scope, so that no result depends on their members.
    package mutating func excludeLists(_ excludedLists: [TrackedList]) {
        let excludedIDs = Set(excludedLists.map(\.id))
        let isKept = { (list: TrackedList) in !excludedIDs.contains(list.id) }
        lists = lists.filter(isKept)
        includedLists = includedLists.filter(isKept)
        listsBySource = listsBySource.mapValues { $0.filter(isKept) }
        self.excludedLists += excludedLists
    }
}
