/// An account with its membership state in one list.
package struct ListedAccount: Hashable, Sendable {
    package var id: Int
    package var login: String
    package var availability: AccountAvailability = AccountAvailability()
    package var starredAt: Timestamp?
    /// The reason that the account's previous membership in the list ended, or nil if there was none.
    package var lastEndReason: MembershipEndReason?

    package init(id: Int, login: String) {
        self.id = id
        self.login = login
    }
}
