/// What a token can read of one source.
package struct SourceAccess: Sendable {
    package let source: Source
    /// Whether the source is a secret team, or a repository that is not known to be public.
    package var hasPrivateName: Bool = false
    /// The number of accounts on the first page or, for a pattern, the number of matching lists.
    package var itemCount: Int = 0
    package var hasNextPage: Bool = false
    /// The token's visibility of the organization, if the source's content depends on it.
    package var visibility: OrganizationVisibility?
    package var failure: RequestFailure?

    package init(_ source: Source) { self.source = source }
}
