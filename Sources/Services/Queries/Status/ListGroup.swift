import Model

/// Lists that are reported as one row: the lists of a pattern, many individually tracked lists of one kind and owner,
/// or a single list.
package struct ListGroup: Sendable {
    /// The source that labels the group. For many individually tracked lists, this is a pattern that matches them.
    package let source: Source
    /// The subscription that the group represents, if any.
    package let subscription: Subscription?
    /// The group's lists, excluding retired lists.
    package let lists: [TrackedList]
    package let retiredCount: Int
    /// The number of distinct accounts in `lists`.
    package let memberCount: Int

    /// Whether the group represents anything other than the single list `source`.
    package var isAggregate: Bool { lists.map(\.source) != [source] }

    /// The oldest sync timestamp in the group, or nil if a list or the subscription has never been synced.
    package var syncedAt: Timestamp? {
        let timestamps = (lists.map(\.syncedAt) + (subscription.map { [$0.syncedAt] } ?? [])).map { $0?.milliseconds }
        return timestamps.contains(nil) ? nil : timestamps.compactMap(\.self).min().map(Timestamp.init(milliseconds:))
    }
}
