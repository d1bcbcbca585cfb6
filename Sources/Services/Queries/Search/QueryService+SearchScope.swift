import Model
import Query
import SearchIndex
import Store

/// The timestamp of `--at` precedes the recorded history.
package struct NoHistoryAtTimestampError: Error, Equatable {
    /// The source without history at that timestamp, or nil if no source has any.
    package let source: Source?
    /// The start of the recorded history, or nil if the first sync has not finished.
    package let watchedSince: Timestamp?
}

extension QueryService {
    /// Resolves the sources in `request` to lists. At a past timestamp, each list has the name that it had then.
    func resolveScope(of request: SearchRequest) throws -> SearchScope {
        guard let timestamp = request.asOf else {
            let includesRetired = request.query.includesFormerMembers
            return try makeScope(of: request, lists: reader.fetchLists(includingRetired: includesRetired)) {
                try reader.resolveLists(matching: $0, includingRetired: includesRetired)
            }
        }
        let names = try reader.fetchNameHistory()
        func selectActiveLists(_ lists: [TrackedList]) -> [TrackedList] {
            lists.filter { $0.isActive(at: timestamp) }.map { names.restoreName(of: $0, at: timestamp) }
        }
        let scope = try makeScope(of: request, lists: selectActiveLists(names.lists)) { source in
            selectActiveLists(
                try source.isPattern
                    ? resolvePattern(source, in: names, at: timestamp) : resolveName(source, in: names, at: timestamp))
        }
        try requireHistory(of: names.lists, at: timestamp, source: nil)
        return scope
    }

    private func makeScope(
        of request: SearchRequest, lists: [TrackedList], resolve: (Source) throws -> [TrackedList]
    ) throws -> SearchScope {
        var scope = SearchScope(now: now, asOf: request.asOf, lists: lists)
        for term in request.query.flattenedTerms {
            guard case .source(let source) = term.condition else { continue }
            let matchingLists = try resolve(source)
            scope.listsBySource[source] = matchingLists
            if !term.isNegated { scope.includedLists = (scope.includedLists + matchingLists).uniqued }
        }
        return scope
    }

    /// Returns the list that had the name `source` at `timestamp`. A name that no list had by then refers to its
    /// current holder.
    private func resolveName(_ source: Source, in names: ListNameHistory, at timestamp: Timestamp) throws
        -> [TrackedList]
    {
        let holder = names.findHolder(of: source, at: timestamp)
        let lists = try holder.map { [$0] } ?? reader.resolveLists(matching: source, includingRetired: true)
        try requireHistory(of: lists, at: timestamp, source: source)
        if let retiredAt = lists.first?.retiredAt, retiredAt <= timestamp {
            throw CacheError.sourceRetired(source, at: retiredAt)
        }
        return lists
    }

    private func resolvePattern(_ pattern: Source, in names: ListNameHistory, at timestamp: Timestamp) throws
        -> [TrackedList]
    {
        let currentOwner = try reader.findSubscription(named: pattern)?.source.owner ?? pattern.owner
        let lists = names.findLists(matching: pattern, currentOwner: currentOwner, at: timestamp)
        let trackedLists = lists.isEmpty ? try reader.resolveLists(matching: pattern, includingRetired: true) : lists
        try requireHistory(of: trackedLists, at: timestamp, source: pattern)
        return lists
    }

    private func requireHistory(of lists: [TrackedList], at timestamp: Timestamp, source: Source?) throws {
        let since = lists.compactMap(\.watchedSince).min()
        guard let since, since <= timestamp else {
            throw NoHistoryAtTimestampError(source: source, watchedSince: since)
        }
    }
}

extension TrackedList {
    fileprivate func isActive(at timestamp: Timestamp) -> Bool {
        guard let watchedSince, watchedSince <= timestamp else { return false }
        return retiredAt.map { $0 > timestamp } ?? true
    }
}
