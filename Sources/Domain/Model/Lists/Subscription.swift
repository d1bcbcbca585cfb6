/// A source that is expanded into lists at each sync: a pattern, or a source whose target is `@me`.
package struct Subscription: Hashable, Identifiable, Sendable {
    package var id: Int
    package var source: Source
    /// The owner in the pattern, or nil until GitHub has confirmed that owner.
    package var owner: SourceEntity?
    package var origin: TrackedList.Origin = .user
    /// The visibility with which the pattern's teams were last listed.
    package var visibility: OrganizationVisibility?
    package var syncedAt: Timestamp?
    package var problem: ListProblem?

    package init(id: Int, source: Source) {
        self.id = id
        self.source = source
    }

    /// Whether the last expansion listed every team, so that any other team is known not to exist.
    package var hasCompleteTeamListing: Bool { problem == nil && syncedAt != nil && visibility == .owner }
}
