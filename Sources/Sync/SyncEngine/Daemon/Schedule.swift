import GitHub
import Model

/// Computes when the daemon's next pass is due.
struct Schedule {
    /// The fraction of each quota that the daemon leaves for the user's other tools.
    static let reserveFraction: Double = 0.2

    let interval: Duration
    private var consecutiveFailureCount = 0
    private var previousPassCost = 0

    init(interval: Duration) { self.interval = interval }

    /// Returns the time of the next pass: after a backoff if the last pass failed, and otherwise after `interval`,
    /// extended if the remaining quota requires it.
    /// `report` is nil if the pass could not run. `jitter`, in `-1...1`, keeps machines from syncing simultaneously.
    mutating func scheduleNextPass(after report: SyncReport?, at now: Timestamp, jitter: Double) -> Timestamp {
        guard let report, report.stopReason == nil || report.stopReason?.retryAt != nil else {
            consecutiveFailureCount += 1
            let backoff = min(interval, .seconds(30)) * (1 << min(consecutiveFailureCount - 1, 12))
            return now + min(backoff, max(interval, .minutes(5)))
        }
        consecutiveFailureCount = 0
        // A cost that two consecutive passes incurred is likely to recur, unlike the cost of a first sync.
        let cost = report.spentQuota[.core] ?? 0
        let recurringCost = min(cost, previousPassCost)
        previousPassCost = cost

        var delay = interval * (1 + jitter / 10)
        if let quota = report.quotas[.core], recurringCost > 0 {
            let affordablePassCount =
                (Double(quota.remaining) - Double(quota.limit) * Self.reserveFraction) / Double(recurringCost)
            delay = max(delay, (quota.resetsAt - now) / max(affordablePassCount, 1))
        }
        return max(min(now + delay, report.stopReason?.retryAt ?? now + delay), now + .milliseconds(500))
    }

    /// Returns how many of the least recently checked profiles one pass may refresh, or nil for no limit.
    /// The limit spreads out profiles that were fetched together. It is twice the rate that `maxAge` requires.
    static func maxRefreshCount(accountCount: Int, sinceLastPass elapsed: Duration, maxAge: Duration) -> Int? {
        guard elapsed < maxAge else { return nil }
        return max(Int(2 * Double(accountCount) * (max(elapsed, .zero) / maxAge)), 100)
    }
}
