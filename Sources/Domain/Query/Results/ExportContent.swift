import Model

/// The search result for an exported page: each account once, and the sections that contain the accounts.
/// The content includes only the lists that the search names or groups by.
package struct ExportContent: Sendable {
    /// One section of the page, with all of its members.
    package struct Section: Sendable {
        /// The section's topic, depth and total account count. No accounts are loaded in it.
        package var heading: ResultSection
        package var members: [(id: Int, attributes: MembershipAttributes)]

        package init(_ heading: ResultSection, members: [(id: Int, attributes: MembershipAttributes)]) {
            self.heading = heading
            self.members = members
        }
    }

    /// The accounts, each with its membership attributes in the lists that the search names.
    package var viewModels: [AccountViewModel]
    package var sections: [Section]
    /// Whether the sections are groups. Otherwise there is a single section with all accounts.
    package var isGrouped: Bool
    /// The past time that the content describes, or nil for the present.
    package var asOf: Timestamp?
    package var completeness: Completeness

    package init(
        viewModels: [AccountViewModel], sections: [Section], isGrouped: Bool, asOf: Timestamp? = nil,
        completeness: Completeness = Completeness()
    ) {
        self.viewModels = viewModels
        self.sections = sections
        self.isGrouped = isGrouped
        self.asOf = asOf
        self.completeness = completeness
    }
}
