/// The changes that one sync pass recorded for one account.
package struct ChangeGroup: Hashable, Sendable {
    /// The last element of `changes`, which provides the group's account and timestamp.
    package let latestChange: Change
    /// The changes, oldest first.
    package let changes: [Change]
}

extension [Change] {
    /// The changes grouped by account and sync pass. The groups are ordered by their first occurrence in the array.
    package var changeGroups: [ChangeGroup] {
        var changesByKey = Dictionary(grouping: self, by: ChangeGroupKey.init)
        return compactMap { change in
            let sortedChanges =
                changesByKey.removeValue(forKey: ChangeGroupKey(change))?.sorted {
                    $0.sequenceNumber < $1.sequenceNumber
                } ?? []
            return sortedChanges.last.map { ChangeGroup(latestChange: $0, changes: sortedChanges) }
        }
    }
}

private struct ChangeGroupKey: Hashable {
    let accountID: Int
    let passID: Int

    init(_ change: Change) {
        accountID = change.accountID
        passID = change.passID
    }
}
