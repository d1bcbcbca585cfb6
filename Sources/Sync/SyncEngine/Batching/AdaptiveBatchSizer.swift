import Concurrency
import GitHub
import Model

/// Adapts the GraphQL batch size for one kind of item, and disables batching if GraphQL keeps failing.
/// GitHub aborts a query after ten seconds and charges extra quota for the timeout.
@SyncActor final class AdaptiveBatchSizer {
    /// Smaller batches cost nearly as much as single requests. A batch that fails at this size is split without
    /// reducing `batchSize`.
    private static let minSize = 6
    /// Batching is disabled after this many failures, which is more than bisection needs to isolate one bad account in
    /// a batch of 100.
    private static let maxConsecutiveFailures = 16

    private(set) var batchSize: Int = 25
    private(set) var isEnabled: Bool = true
    private let kind: SyncNotice.BatchKind
    private let onEvent: @SyncActor (SyncEvent) -> Void
    private var maxSize: Int
    private var largestSuccessfulSize = 0
    private var consecutiveFailureCount = 0

    init(of kind: SyncNotice.BatchKind, maxSize: Int, onEvent: @escaping @SyncActor (SyncEvent) -> Void) {
        self.kind = kind
        self.maxSize = maxSize
        self.onEvent = onEvent
    }

    /// Calls `request` for `itemCount` items and adjusts `batchSize` from the outcome. Returns nil if the request
    /// failed. A failure shrinks `batchSize` only if `isFirstAttempt` is true.
    func sendBatch<Value>(
        itemCount: Int, isFirstAttempt: Bool = true,
        _ request: (_ maxAttempts: Int) async throws -> GraphQLBatch<Value>
    ) async throws -> [Value?]? {
        do {
            // A size that has succeeded before gets one retry, so that a transient failure does not shrink the batch.
            let batch = try await request(isFirstAttempt && itemCount <= largestSuccessfulSize ? 2 : 1)
            let resultCount = batch.results.count { $0 != nil }
            if resultCount == itemCount { adjustSize(after: itemCount, duration: batch.duration) }
            if resultCount < itemCount - 1 && isFirstAttempt { reduceSize(from: itemCount) }
            if resultCount == 0 {
                recordFailure(.everyNodeFailed, isPermanent: false)
            } else {
                consecutiveFailureCount = 0
            }
            return batch.results
        } catch StopReason.quotaExhausted(.graphql, _) where kind != .profiles {
            // Teams and logins are few enough to fall back to the REST quota.
            recordFailure(.quotaExhausted, isPermanent: true)
            return nil
        } catch let failure as RequestFailure {
            if isFirstAttempt && itemCount >= batchSize && !failure.isPermanent { reduceSize(from: itemCount) }
            recordFailure(.requestFailed(failure), isPermanent: failure.isPermanent)
            return nil
        }
    }

    private func recordFailure(_ reason: SyncNotice.FallbackReason, isPermanent: Bool) {
        consecutiveFailureCount += 1
        guard isEnabled, isPermanent || consecutiveFailureCount >= Self.maxConsecutiveFailures else { return }
        isEnabled = false
        onEvent(.notice(.batchingDisabled(for: kind, reason)))
    }

    /// Doubles the size after a fast full batch, and reduces it by a third after a slow one.
    private func adjustSize(after itemCount: Int, duration: Duration) {
        largestSuccessfulSize = max(largestSuccessfulSize, itemCount)
        guard itemCount >= batchSize else { return }
        if duration < .seconds(3) { batchSize = min(batchSize * 2, maxSize) }
        if duration > .seconds(6) { batchSize = max(batchSize * 2 / 3, Self.minSize) }
    }

    /// Halves the size, and keeps it from growing past that value for the rest of the pass.
    private func reduceSize(from itemCount: Int) {
        maxSize = min(maxSize, max(itemCount / 2, Self.minSize))
        batchSize = min(batchSize, maxSize)
    }
}
