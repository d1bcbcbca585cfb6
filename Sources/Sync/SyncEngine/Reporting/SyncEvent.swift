import GitHub
import Model

/// A snapshot of a pass's progress, emitted several times per second.
package struct SyncProgress: Sendable {
    package var isScanningLists: Bool
    package var listedRowCount: Int
    package var profiles: (completedCount: Int, totalCount: Int)
    package var avatars: (completedCount: Int, totalCount: Int)
    /// The end of the current rate limit wait, if any.
    package var rateLimitWaitDeadline: Timestamp?
    package var lastActivityAt: Timestamp
}

/// The progress, requests and results that the sync engine passes to an `onEvent` callback while it runs.
package enum SyncEvent: Sendable {
    case progress(SyncProgress)
    case request(RequestLogEntry)
    case listSynced(TrackedList)
    case notice(SyncNotice)
    case waitingForOtherSync
    case waitingForQuota(StopReason)
    /// The token is not renewed automatically, and expires within a week.
    case tokenExpiring(origin: String, expiresAt: Timestamp)
    /// A daemon pass changed the cache. `changes` are the first of the `changeCount` membership changes and renames.
    case passChangedCache(SyncReport, changes: [Change], changeCount: Int)
    /// The `--on-change` command was started for one batch of changes.
    case hookStarted
    /// The `--on-change` command timed out with `changeCount` changes, which it now receives in smaller batches.
    case hookTimedOut(changeCount: Int)
    /// One line that the `--on-change` command printed.
    case hookOutput(String)
}

/// An informational message about a sync. A notice is not a failure.
package enum SyncNotice: Hashable, Sendable {
    /// The kind of item in a GraphQL batch.
    package enum BatchKind: Sendable {
        case profiles, teams, logins
    }

    /// The reason for falling back from GraphQL to REST.
    package enum FallbackReason: Hashable, Sendable {
        case requestFailed(RequestFailure)
        case everyNodeFailed, quotaExhausted
    }

    /// The reason that the members that appear in a list cannot be recorded as joins.
    package enum BaselineReason: Sendable {
        case visibilityIncreased, wasEmpty, wasCapped
    }

    /// A `user:` source names an organization. The associated value is the `org:` source for its members.
    case loginIsOrganization(Source)
    case droppedDefaultSource(Source)
    case batchingDisabled(for: BatchKind, FallbackReason)
    /// A previously synced pattern matched a new list.
    case listDiscovered(Source)
    case sourceRetired(Source)
    /// A list that was synced before has a new baseline.
    case newBaseline(Source, BaselineReason)
    case clockMismatch(isLocalClockAhead: Bool)
    /// The statuses of some organization or team members could not be refreshed, and are now unknown.
    case statusesUnavailable
}
