import Model
import Store

extension QueryService {
    /// If more lists than this share a kind and an owner, they form one group.
    private static let maxUngroupedListCount = 8

    package func loadStatus(ofCacheAt path: String) throws -> CacheStatus {
        let daemon = CacheStatus.Daemon(
            nextPassAt: try reader.fetchTimestamp(for: .daemonNextPassAt),
            problem: try reader.fetchJSON(for: .daemonProblem, fallback: SyncProblem()))
        return CacheStatus(
            path: path, host: try reader.fetchText(for: .host), totals: try reader.fetchTotals(),
            lists: try reader.fetchLists(),
            groups: try loadListGroups(), quotas: try reader.fetchQuotas(),
            isSyncing: CacheLock.syncing.isHeld(on: path),
            syncProblem: try reader.fetchJSON(for: .syncProblem, fallback: SyncProblem()),
            hookFailure: try reader.fetchHookFailure(), tokenExpiresAt: try reader.fetchTimestamp(for: .tokenExpiresAt),
            daemon: CacheLock.daemon.isHeld(on: path) ? daemon : nil)
    }

    /// Returns the API URL or host that the cached accounts came from, or nil if the cache has no accounts.
    package func findServer() throws -> String? {
        try reader.hasAccounts() ? reader.fetchText(for: .apiRootURL) ?? reader.fetchText(for: .host) : nil
    }

    /// Returns whether the last sync that received a response used a token.
    package func wasTokenUsed() throws -> Bool { try reader.fetchText(for: .wasTokenUsed) != nil }

    /// Returns the individually tracked lists in tracking order, followed by the subscriptions.
    package func loadListGroups() throws -> [ListGroup] {
        let allLists = try reader.fetchLists(includingRetired: true)
        let namedLists = allLists.filter { $0.parentPattern == nil && $0.retiredAt == nil }
        var listsByPattern = Dictionary(grouping: namedLists, by: \.source.groupPattern)
        var groups: [ListGroup] = []
        for list in namedLists {
            guard let similarLists = listsByPattern[list.source.groupPattern] else { continue }
            let isAggregate = similarLists.count > Self.maxUngroupedListCount
            groups.append(
                try makeListGroup(
                    isAggregate ? list.source.groupPattern : list.source, of: isAggregate ? similarLists : [list]))
            if isAggregate { listsByPattern[list.source.groupPattern] = nil }
        }
        // A subscription such as `followers:@me` resolves to one list, which is already in `groups`. The subscription
        // gets its own group only if it has failed or has never been synced, so that its state is reported.
        let subscriptions = try reader.fetchSubscriptions().filter {
            $0.source.isPattern || $0.problem != nil || $0.syncedAt == nil
        }
        return try groups
            + subscriptions.map { subscription in
                try makeListGroup(
                    subscription.source, of: allLists.filter { $0.parentPattern == subscription.source },
                    subscription: subscription)
            }
    }

    private func makeListGroup(
        _ source: Source, of allLists: [TrackedList], subscription: Subscription? = nil
    ) throws -> ListGroup {
        let lists = allLists.filter { $0.retiredAt == nil }
        return ListGroup(
            source: source, subscription: subscription, lists: lists, retiredCount: allLists.count - lists.count,
            memberCount: lists.count == 1
                ? lists[0].memberCount : try reader.countDistinctMembers(ofLists: lists.map(\.id)))
    }
}

extension Source {
    fileprivate var groupPattern: Source {
        Source(kind: kind, target: kind.traits.targetKind.hasOwnerPrefix ? owner + "/…" : "…")
    }
}
