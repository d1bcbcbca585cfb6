/// The criteria that select and order changes from the history.
package struct HistoryFilter: Sendable {
    /// Selects the membership changes of these lists, and the account changes of their current and former members.
    package var listIDs: [Int]?
    /// Also selects the membership changes that lists recorded in these periods. The value requires `listIDs`.
    package var namePeriods: [ListNamePeriod] = []
    /// Also selects all changes of these accounts. The value requires `listIDs`.
    package var additionalAccountIDs: [Int] = []
    /// Restricts the selection to the changes of this account.
    package var accountID: Int?
    package var since: Timestamp?
    package var until: Timestamp?
    /// The kinds to select. An empty array selects all kinds.
    package var kinds: [Change.Kind]
    /// If set, selects the changes with a greater `Change.sequenceNumber`, oldest first. Otherwise the order is newest
    /// first.
    package var afterSequenceNumber: Int?
    /// Selects the changes with this `Change.passID`.
    package var passID: Int?

    package init(
        listIDs: [Int]? = nil, accountID: Int? = nil, since: Timestamp? = nil, kinds: [Change.Kind] = [],
        afterSequenceNumber: Int? = nil
    ) {
        self.listIDs = listIDs
        self.accountID = accountID
        self.since = since
        self.kinds = kinds
        self.afterSequenceNumber = afterSequenceNumber
    }
}
