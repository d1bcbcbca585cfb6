/// The age of the data behind a result, and the reasons that the result may be partial.
package struct Completeness: Hashable, Sendable {
    /// A searchable profile field that only the GraphQL API provides. The raw values are field names.
    package enum GraphQLField: String, Sendable {
        case language, busy
    }

    /// A cause of missing or outdated data.
    package enum Reason: Hashable, Sendable {
        /// The most recent sync or daemon pass could not contact or authenticate with GitHub.
        case syncFailed(SyncProblem)
        case firstSyncUnfinished
        /// The source's last sync failed. `parentPattern` is the pattern through which the source is tracked.
        case sourceFailed(ListProblem, parentPattern: Source?)
        case note(ListNote)
        /// The pattern was expanded with a token that cannot see every secret team.
        case secretTeamsHidden
        /// The pattern is not synced, so it matches only the lists that are tracked by name.
        case patternNotTracked
        /// The requested time precedes the pattern's first expansion that could see all of its lists.
        case patternCompleteOnlyLater(since: Timestamp)
        case unknownRoles
        case forgottenMember
        case profilesNotFetched
        case fieldNotFetched(GraphQLField)
        /// The source's syncs were failing at the requested time, and had been since `since`.
        case failingAtThatTime(since: Timestamp)
        /// The source had a note until `until`, which is after the start of the requested period.
        case partialEarlier(until: Timestamp)
        /// No sync of the source is recorded between `lastSyncedAt` and the requested time.
        case notSynced(lastSyncedAt: Timestamp)
        /// GitHub did not show the source to the token from `since` until after the requested time.
        case hidden(since: Timestamp)
        /// The source was first synced at `since`, which is after the start of the requested period.
        case historyStartsLater(since: Timestamp)

        /// Whether a source with this gap can lack members or roles, so that absence from it proves nothing.
        package var makesMembershipPartial: Bool {
            switch self {
            case .firstSyncUnfinished, .sourceFailed, .note, .secretTeamsHidden, .patternNotTracked,
                .patternCompleteOnlyLater, .unknownRoles, .notSynced, .hidden, .historyStartsLater, .failingAtThatTime,
                .partialEarlier:
                true
            case .syncFailed, .forgottenMember, .profilesNotFetched, .fieldNotFetched: false
            }
        }
    }

    /// A reason, and the source that it applies to.
    package struct Gap: Hashable, Sendable {
        package var reason: Reason
        /// The list or pattern, or nil if the reason applies to the whole result.
        package var source: Source?
        /// Whether the result claims something that the data cannot support because of this gap.
        package var invalidatesResult: Bool

        package init(_ reason: Reason, in source: Source? = nil, invalidatesResult: Bool = false) {
            self.reason = reason
            self.source = source
            self.invalidatesResult = invalidatesResult
        }
    }

    /// A source and the time of its last sync.
    package struct SourceAge: Hashable, Sendable {
        package var source: Source
        package var syncedAt: Timestamp

        package init(source: Source, syncedAt: Timestamp) {
            self.source = source
            self.syncedAt = syncedAt
        }
    }

    /// The age of older data is reported with the result.
    package static let maxFreshAge: Duration = .days(7)

    /// The gaps, starting with those that invalidate the result.
    package var gaps: [Gap] = []
    /// The least recently synced of the lists and patterns that the result uses.
    package var oldestSource: SourceAge?
    /// The time at which the least recently checked of the result's profiles was checked.
    package var oldestProfileCheckedAt: Timestamp?
    /// Whether the result describes the present, and its oldest data is older than `maxFreshAge`.
    package var isStale: Bool = false

    package init() {}

    /// The time of the oldest sync among the lists and profiles that the result uses.
    package var syncedAt: Timestamp? { [oldestSource?.syncedAt, oldestProfileCheckedAt].compactMap(\.self).min() }

    /// Whether the result claims something that the data cannot support.
    package var isResultUnsupported: Bool { gaps.contains(where: \.invalidatesResult) }
}
