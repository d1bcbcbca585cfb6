/// One row of a list response: an account and its membership attributes.
package struct Member: Hashable, Sendable {
    package var identity: AccountIdentity
    package var attributes: MembershipAttributes

    package init(identity: AccountIdentity, attributes: MembershipAttributes = MembershipAttributes()) {
        self.identity = identity
        self.attributes = attributes
    }
}
