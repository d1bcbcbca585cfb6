import Concurrency
import GitHub
import Model
import Store

/// The profiles that a pass has yet to check, and the worker pools that consume them.
///
/// Batch jobs use GraphQL and single jobs use REST. Each profile is queued at most once in a pass.
@SyncActor final class ProfileQueue {
    private let workQueue: WorkQueue
    private let batchPool = WorkerPool()
    private let singlePool = WorkerPool()

    init(_ workQueue: WorkQueue) { self.workQueue = workQueue }

    var usesBatches: Bool { workQueue.usesBatches }

    /// The number of profiles queued since the pass began, including the finished ones.
    var enqueuedCount: Int { workQueue.enqueuedProfileCount }

    /// The rate limits that left profiles unchecked.
    var stopReasons: [StopReason] { [batchPool, singlePool].compactMap(\.stopReason) }

    /// Queues the profiles among `accountIDs` that are due.
    func enqueueProfiles(_ accountIDs: [Int]) throws {
        guard !accountIDs.isEmpty else { return }
        try workQueue.enqueueProfiles(accountIDs)
        wakePools()
    }

    /// Queues the due profiles of the members of `listIDs`.
    /// `maxRefreshCount` limits, for the whole pass, how many previously checked profiles are queued.
    func enqueueProfiles(ofLists listIDs: [Int], maxRefreshCount: Int?) throws {
        guard !listIDs.isEmpty else { return }
        try workQueue.enqueueProfiles(ofLists: listIDs, maxRefreshCount: maxRefreshCount)
        wakePools()
    }

    /// Signals that no more profiles will be queued.
    func close() { batchPool.close() }

    /// Converts all queued and future batch jobs to single jobs.
    func disableBatching() throws {
        try workQueue.stopBatching()
        singlePool.wake()
    }

    func readJobs(_ accountIDs: [Int]) throws -> [ProfileJob] { try workQueue.fetchProfileJobs(accountIDs) }

    /// Calls `perform` with each batch of up to `batchSize()` account IDs until the queue is closed and empty.
    func runBatchJobs(batchSize: () -> Int, perform: @escaping @SyncActor ([Int]) async throws -> Void) async throws {
        try await runJobs(in: batchPool, perform: perform) {
            // While lists may still add profiles, a partly filled batch would waste quota.
            let minBatchSize = batchPool.isClosed ? 1 : batchSize()
            return try workQueue.dequeueAccountIDs(for: .batchedProfiles, maxCount: batchSize(), minCount: minBatchSize)
        }
        // The single pool stays open until here because `disableBatching()` can move batch jobs to it.
        singlePool.close()
    }

    /// Calls `perform` with one account ID at a time until `runBatchJobs` has finished and the queue is empty.
    func runSingleJobs(perform: @escaping @SyncActor ([Int]) async throws -> Void) async throws {
        try await runJobs(in: singlePool, perform: perform) {
            try workQueue.dequeueAccountIDs(for: .singleProfiles, maxCount: 1)
        }
    }

    private func runJobs(
        in pool: WorkerPool, perform: @escaping @SyncActor ([Int]) async throws -> Void, dequeue: () throws -> [Int]
    ) async throws {
        try await pool.run(maxConcurrency: API.maxConcurrentRequests) {
            let accountIDs = try dequeue()
            return accountIDs.isEmpty ? nil : accountIDs
        } perform: {
            try await perform($0)
        }
    }

    private func wakePools() {
        batchPool.wake()
        singlePool.wake()
    }
}
