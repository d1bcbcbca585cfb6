/// The browser's request for a snapshot of the cache.
package struct SnapshotRequest: Hashable, Sendable {
    /// A number that increases with each request, so that an outdated response can be discarded.
    package var sequenceNumber: Int = 0
    package var search: SearchRequest
    /// The range of account indices to load for each section.
    package var rangesBySectionID: [String: Range<Int>] = [:]
    /// The ID of the selected account, which is located again if the sort order has changed.
    package var selectedAccountID: Int?
    package var selectedSectionID: String?
    /// The number of accounts to load on each side of the selected account, or from the start of the first section if
    /// `rangesBySectionID` is empty.
    package var preloadCount: Int
    /// The ID of the account whose details are to be loaded.
    package var detailAccountID: Int?

    package init(search: SearchRequest, preloadCount: Int) {
        self.search = search
        self.preloadCount = preloadCount
    }
}
