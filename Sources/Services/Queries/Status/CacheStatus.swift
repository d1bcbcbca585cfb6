import Model

/// The state of a cache and of its syncs.
package struct CacheStatus: Sendable {
    /// The state of the running daemon.
    package struct Daemon: Sendable {
        package let nextPassAt: Timestamp?
        package let problem: SyncProblem?
    }

    package let path: String
    package let host: String?
    package let totals: CacheTotals
    package let lists: [TrackedList]
    package let groups: [ListGroup]
    package let quotas: [RateLimitResource: Quota]
    package let isSyncing: Bool
    package let syncProblem: SyncProblem?
    package let hookFailure: HookFailure?
    /// The expiry of the last token, or nil if it has none or is renewed automatically.
    package let tokenExpiresAt: Timestamp?
    /// The daemon's state, or nil if no daemon is running.
    package let daemon: Daemon?
}
