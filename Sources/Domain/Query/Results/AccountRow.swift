import Model

/// One account in a search result, as written by the data output formats.
package struct AccountRow: Hashable, Sendable {
    package var account: Account
    package var membershipAttributes: MembershipAttributes
    /// The row's section, or nil if the rows are not listed by section.
    package var section: ResultSection.Topic?

    package init(
        _ account: Account, membershipAttributes: MembershipAttributes = MembershipAttributes(),
        section: ResultSection.Topic? = nil
    ) {
        self.account = account
        self.membershipAttributes = membershipAttributes
        self.section = section
    }
}
