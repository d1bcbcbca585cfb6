import Model
import Store

extension QueryService {
    package func makeUntrackPlan(_ sources: [Source]) throws -> UntrackPlan {
        var items = try sources.map(makePlanItem)
        // A list that is untracked together with its pattern is erased, because nothing else tracks it.
        let patterns = Set(items.filter(\.source.isPattern).map(\.source))
        for index in items.indices where !items[index].source.isPattern {
            guard let list = items[index].retainedLists.first, let pattern = list.parentPattern else { continue }
            if patterns.contains(pattern) {
                items[index].erasedLists = items[index].retainedLists
                items[index].retainedLists = []
            } else if list.origin == nil {
                throw UntrackPlan.ListMatchesPatternError(list: list.source, pattern: pattern)
            }
        }
        let listIDs = items.flatMap(\.erasedLists).map(\.id)
        return UntrackPlan(
            items: items, erasedChangeCount: try reader.countChanges(exclusiveTo: listIDs),
            erasedPastMembershipCount: try reader.countPastMemberships(inLists: listIDs))
    }

    private func makePlanItem(for source: Source) throws -> UntrackPlan.Item {
        let subscription = try reader.findSubscription(named: source)
        if source.isPattern, let subscription {
            let lists = try reader.fetchLists(discoveredBy: subscription)
            return UntrackPlan.Item(
                source: subscription.source, subscriptionID: subscription.id,
                erasedLists: lists.filter { $0.origin == nil },
                retainedLists: lists.filter { $0.origin != nil })
        }
        guard let list = try reader.findList(named: source) else {
            guard let subscription else { throw try reader.makeNotTrackedError(for: source) }
            return UntrackPlan.Item(source: source, subscriptionID: subscription.id)
        }
        guard list.parentPattern == nil || list.retiredAt != nil else {
            return UntrackPlan.Item(source: list.source, retainedLists: [list])
        }
        // The `@me` subscription is removed too, because the next sync would otherwise recreate the list.
        let currentUserSource = Source(kind: source.kind, target: Source.currentUserTarget)
        let currentUserSubscription =
            try reader.findList(named: currentUserSource)?.id == list.id
            ? try reader.findSubscription(named: currentUserSource) : nil
        return UntrackPlan.Item(source: list.source, subscriptionID: currentUserSubscription?.id, erasedLists: [list])
    }
}
