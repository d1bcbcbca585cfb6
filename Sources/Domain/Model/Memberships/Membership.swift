/// An account's membership in one list.
package struct Membership: Hashable, Sendable {
    package var source: Source
    /// The pattern whose expansion added the list.
    package var parentPattern: Source?
    package var attributes: MembershipAttributes

    package init(
        source: Source, parentPattern: Source? = nil, attributes: MembershipAttributes = MembershipAttributes()
    ) {
        self.source = source
        self.parentPattern = parentPattern
        self.attributes = attributes
    }
}
