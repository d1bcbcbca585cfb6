import Model

/// An account with the data that is needed to display it.
package struct AccountViewModel: Hashable, Identifiable, Sendable {
    package var account: Account
    /// The encoded avatar image, as downloaded from GitHub.
    package var avatarBytes: [UInt8]?
    /// The change for which the account appears in the "Recently changed" section.
    package var latestChange: Change?
    /// The account's attributes in the section's list or, if the section has no list, in the lists that the query
    /// names.
    package var membershipAttributes: MembershipAttributes = MembershipAttributes()

    package init(account: Account, avatarBytes: [UInt8]? = nil, latestChange: Change? = nil) {
        self.account = account
        self.avatarBytes = avatarBytes
        self.latestChange = latestChange
    }

    package var id: Int { account.id }
}
