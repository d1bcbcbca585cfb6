import Model

/// A range of the change history, with the accounts that it refers to.
package struct HistoryResult: Sendable {
    /// A group of changes and the account that they apply to.
    package struct Entry: Sendable {
        package let changeGroup: ChangeGroup
        package let viewModel: AccountViewModel

        package init(_ changeGroup: ChangeGroup, of viewModel: AccountViewModel) {
            self.changeGroup = changeGroup
            self.viewModel = viewModel
        }
    }

    /// The change groups, in the order of the history filter.
    package let entries: [Entry]
    /// The number of changes that were omitted because of a limit.
    package let omittedChangeCount: Int

    package init(_ entries: [Entry], omittedChangeCount: Int) {
        self.entries = entries
        self.omittedChangeCount = omittedChangeCount
    }
}
