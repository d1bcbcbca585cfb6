/// A list of GitHub accounts that the cache tracks, with its sync state.
package struct TrackedList: Hashable, Identifiable, Sendable {
    /// How a list came to be tracked by name. The raw values are stored in the cache.
    package enum Origin: String, Sendable {
        /// The list is `Source.builtInDefault`.
        case builtInDefault = "starter"
        case user = "user"
        /// The daemon's configuration names the list, which stays tracked even if GitHub returns 404 for it.
        case daemonSettings = "settings"
    }

    package var id: Int
    /// The list's current name.
    package var source: Source
    /// The entity that the list belongs to. It is nil until GitHub confirms the entity, and always nil for top-N lists.
    package var entity: SourceEntity?
    /// The origin, or nil if the list is tracked only through a pattern.
    package var origin: Origin?
    /// The pattern whose expansion added the list.
    package var parentPattern: Source?
    package var memberCount: Int = 0
    /// The highest visibility with which the list was synced, if its members depend on visibility.
    package var visibility: OrganizationVisibility?
    /// The earliest time for which the list's members are known.
    package var watchedSince: Timestamp?
    /// Whether the list was newly created at `watchedSince`, so that it has no earlier history.
    package var isTrackedSinceCreation: Bool = false
    /// The start time of the last complete scan.
    package var syncedAt: Timestamp?
    /// The time at which the list's pattern stopped matching it. A retired list has only former members.
    package var retiredAt: Timestamp?
    package var problem: ListProblem?
    package var note: ListNote?

    package init(id: Int, source: Source) {
        self.id = id
        self.source = source
    }

    package var name: String { source.name }

    /// Whether the last sync failed or the first sync has not finished.
    package var isStaleOrIncomplete: Bool { problem != nil || syncedAt == nil }

    /// Whether the cached members are complete, so that any other account is known not to be a member.
    package var isComplete: Bool { !isStaleOrIncomplete && note == nil }

    /// The list's team, or nil if the list is not a team or GitHub no longer returns the team.
    package var visibleTeam: SourceEntity? {
        let isHidden = problem?.mayHideList == true
        return source.kind == .team && retiredAt == nil && !isHidden ? entity : nil
    }
}
