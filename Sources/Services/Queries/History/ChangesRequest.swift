import Model
import Store
import Text

/// A request for the changes that match a filter and any of several sources, patterns and logins.
package struct ChangesRequest: Sendable {
    /// The sources, patterns and logins, as the user entered them and as parsed. No targets select all changes.
    private let targets: [(text: String, source: Source)]
    /// The filter without `targets`, which can be resolved only against a cache.
    package var filter: HistoryFilter

    package init(about texts: [String], _ filter: HistoryFilter) throws(SourceError) {
        targets = try texts.map { text throws(SourceError) in (text, try Source(parsing: text)) }
        self.filter = filter
    }

    /// Returns the filter restricted to `targets`, and the lists whose syncs record the matching changes.
    package func resolveScope(in queries: QueryService) throws -> (filter: HistoryFilter, lists: [TrackedList]) {
        let reader = queries.reader
        guard !targets.isEmpty else { return (filter, try reader.fetchLists()) }
        // The unqualified name of a tracked organization refers to its member list.
        let sources = try targets.map {
            try reader.findList(named: Source(kind: .org, target: $0.text))?.source ?? $0.source
        }
        let accountIDs = try sources.filter { $0.kind == .user }.map { try queries.resolveAccount(login: $0.target).id }
        var lists = try accountIDs.flatMap(reader.fetchLists(withCurrentOrFormerMember:))
        var filter = filter
        if sources.count == 1, let accountID = accountIDs.first {
            filter.accountID = accountID
            return (filter, lists)
        }
        filter.additionalAccountIDs = accountIDs
        var listIDs: [Int] = []
        let names = try reader.fetchNameHistory()
        for source in sources where source.kind != .user {
            // A list whose last name matches contributes all of its changes. A list that was renamed since contributes
            // those from the time when its name matched.
            let holders =
                try reader.resolveLists(matching: source, includingRetired: true) + names.findLists(lastNamed: source)
            let holderIDs = Set(holders.map(\.id))
            listIDs += holderIDs
            lists += holders
            filter.namePeriods += names.findPeriods(matching: source).filter { !holderIDs.contains($0.listID) }
        }
        filter.listIDs = listIDs
        return (filter, lists.uniqued)
    }

    /// Returns the result of `resolveScope(in:)`, with the age and the gaps of the history that it covers.
    package func resolveAndAssessScope(in queries: QueryService) throws -> (
        filter: HistoryFilter, lists: [TrackedList], completeness: Completeness
    ) {
        let (filter, lists) = try resolveScope(in: queries)
        let sources = targets.isEmpty ? nil : targets.map(\.source)
        return (
            filter, lists, try queries.assessCompleteness(ofChangesMatching: filter, sources: sources, lists: lists)
        )
    }
}
