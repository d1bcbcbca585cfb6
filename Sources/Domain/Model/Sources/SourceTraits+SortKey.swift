extension SourceTraits.SortKey {
    /// Returns the sort key of a member, or nil if the list is sorted by `starredAt` and that is nil.
    package func makeKey(accountID: Int, starredAt: Timestamp?) -> Int? {
        self == .accountID ? accountID : starredAt?.milliseconds
    }

    /// Returns the range from the first sort key in `members` to the last.
    /// Returns nil unless every member has a key and the keys ascend, because GitHub guarantees neither.
    package func findKeyRange(of members: [Member]) -> ClosedRange<Int>? {
        let keys = members.compactMap { makeKey(accountID: $0.identity.id, starredAt: $0.attributes.starredAt) }
        guard let firstKey = keys.first, let lastKey = keys.last, keys.count == members.count, keys == keys.sorted()
        else {
            return nil
        }
        return firstKey...lastKey
    }
}
