import Model

/// All cached information about one account.
package struct AccountDetail: Hashable, Sendable {
    package var viewModel: AccountViewModel
    package var memberships: [Membership]
    package var formerLogins: [String]
    package var recentChangeGroups: [ChangeGroup]

    package init(
        viewModel: AccountViewModel, memberships: [Membership], formerLogins: [String],
        recentChangeGroups: [ChangeGroup]
    ) {
        self.viewModel = viewModel
        self.memberships = memberships
        self.formerLogins = formerLogins
        self.recentChangeGroups = recentChangeGroups
    }
}
