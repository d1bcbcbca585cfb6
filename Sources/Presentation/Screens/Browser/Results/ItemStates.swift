import Model

/// The per-account display state of the results pane, which persists across loads.
struct ItemStates {
    /// An account can appear in several sections, and is expanded in each separately.
    private struct ItemID: Hashable {
        let sectionID: String
        let accountID: Int
    }

    private var expandedItemIDs: Set<ItemID> = []
    private var changedAccountIDs: Set<Int> = []

    mutating func toggleExpansion(accountID: Int, sectionID: String) {
        expandedItemIDs.formSymmetricDifference([ItemID(sectionID: sectionID, accountID: accountID)])
    }

    mutating func markChanged(accountIDs: [Int]) { changedAccountIDs.formUnion(accountIDs) }

    mutating func clearChangeMarkers() { changedAccountIDs = [] }

    /// Sets the display flags of `item`, which is in the section with `sectionID`.
    func configureItem(_ item: inout AccountItem, sectionID: String) {
        item.isExpanded = expandedItemIDs.contains(ItemID(sectionID: sectionID, accountID: item.account.id))
        item.hasChangeMarker = changedAccountIDs.contains(item.account.id)
    }
}
