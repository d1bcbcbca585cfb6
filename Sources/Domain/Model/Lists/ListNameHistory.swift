import Glibc

/// The names that lists have had over time. A name can pass from one list to another, as a team's slug does.
package struct ListNameHistory: Sendable {
    /// A target that a list had until a sync observed its rename.
    package struct FormerName: Sendable {
        let listID: Int
        let target: String
        let until: Timestamp

        package init(listID: Int, target: String, until: Timestamp) {
            self.listID = listID
            self.target = target
            self.until = until
        }
    }

    /// All lists, including the retired ones, under their latest names.
    package let lists: [TrackedList]
    private let formerNamesByListID: [Int: [FormerName]]

    /// `formerNames` must be sorted by `until`.
    package init(lists: [TrackedList], formerNames: [FormerName]) {
        self.lists = lists
        formerNamesByListID = Dictionary(grouping: formerNames, by: \.listID)
    }

    /// Returns `list` under the name that it had at `timestamp`.
    package func restoreName(of list: TrackedList, at timestamp: Timestamp) -> TrackedList {
        guard let formerName = formerNamesByListID[list.id]?.first(where: { $0.until > timestamp }) else { return list }
        var renamedList = list
        renamedList.source = Source(kind: list.source.kind, target: formerName.target)
        renamedList.entity?.name = formerName.target
        return renamedList
    }

    /// Returns the list that had the name `source` at `timestamp`, or else the last list that had the name before.
    package func findHolder(of source: Source, at timestamp: Timestamp) -> TrackedList? {
        let periods = findPeriods(matching: source).filter { $0.since <= timestamp }
        // Periods overlap while the deletion of a list is unconfirmed. The list that took the name last is its holder.
        let openPeriod = periods.filter { $0.isOpen(at: timestamp) }.max {
            ($0.since, $0.listID) < ($1.since, $1.listID)
        }
        let period = openPeriod ?? periods.max { $0.until ?? timestamp < $1.until ?? timestamp }
        return period.flatMap { period in lists.first { $0.id == period.listID } }
    }

    /// Returns the lists whose names matched `pattern` at `timestamp`. If no list had the pattern's owner at that time,
    /// the pattern refers to the lists whose owner is now named `currentOwner`.
    package func findLists(matching pattern: Source, currentOwner: String, at timestamp: Timestamp) -> [TrackedList] {
        let candidates = lists.filter { $0.source.kind == pattern.kind }.map {
            (list: $0, pastSource: restoreName(of: $0, at: timestamp).source)
        }
        var ownedCandidates = candidates.filter { $0.pastSource.owner.matchesGlob(pattern.owner) }
        if ownedCandidates.isEmpty {
            ownedCandidates = candidates.filter { $0.list.source.owner.matchesGlob(currentOwner) }
        }
        return ownedCandidates.filter { $0.pastSource.slug.matchesGlob(pattern.slug) }.map(\.list)
    }

    /// Returns the lists whose latest name is `source` or matches the pattern `source`. They include deleted lists.
    package func findLists(lastNamed source: Source) -> [TrackedList] { lists.filter { $0.source.matches(source) } }

    /// Returns the periods in which any list had the name `source`, or a name that the pattern `source` matches.
    package func findPeriods(matching source: Source) -> [ListNamePeriod] {
        lists.filter { $0.source.kind == source.kind }.flatMap(makePeriods).filter { $0.source.matches(source) }
    }

    private func makePeriods(of list: TrackedList) -> [ListNamePeriod] {
        guard var since = list.watchedSince else { return [] }
        var periods: [ListNamePeriod] = []
        for formerName in formerNamesByListID[list.id] ?? [] where formerName.until > since {
            let source = Source(kind: list.source.kind, target: formerName.target)
            periods.append(ListNamePeriod(listID: list.id, source: source, since: since, until: formerName.until))
            since = formerName.until
        }
        return periods + [ListNamePeriod(listID: list.id, source: list.source, since: since, until: list.retiredAt)]
    }
}

extension Source {
    fileprivate func matches(_ other: Source) -> Bool {
        guard kind == other.kind else { return false }
        return other.isPattern ? target.matchesGlob(other.target) : target.lowercased() == other.target.lowercased()
    }
}

extension String {
    /// Matches the string against `pattern`, ignoring case. `*` is the only metacharacter in the name of a source.
    fileprivate func matchesGlob(_ pattern: String) -> Bool { fnmatch(pattern.lowercased(), lowercased(), 0) == 0 }
}
