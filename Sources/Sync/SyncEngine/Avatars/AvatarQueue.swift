import Concurrency
import GitHub
import Model
import Store

/// The avatars that a pass has yet to check, their URL signatures, and the worker pool that consumes them.
@SyncActor final class AvatarQueue {
    /// Bounds memory use. This many avatars are pending only when the avatar host is down.
    private static let maxSignatureCount = 10_000

    private let workQueue: WorkQueue
    private let isEnabled: Bool
    private let pool = WorkerPool()
    /// Signatures expire within an hour, so they are never written to the cache.
    private var signaturesByAccountID: [Int: String] = [:]

    /// If `isEnabled` is false, the queue discards everything that is added to it.
    init(_ workQueue: WorkQueue, isEnabled: Bool) {
        self.workQueue = workQueue
        self.isEnabled = isEnabled
    }

    /// The number of avatars queued since the pass began, including the finished ones.
    var enqueuedCount: Int { workQueue.enqueuedAvatarCount }

    /// The rate limit that left avatars unchecked, if any.
    var stopReason: StopReason? { pool.stopReason }

    /// Queues the avatars among `accountIDs` that are due.
    func enqueueAvatars(_ accountIDs: [Int]) throws {
        guard isEnabled else { return }
        try workQueue.enqueueAvatars(accountIDs)
        pool.wake()
    }

    /// Queues the due avatars of the members of `listIDs`, and signals that no more avatars will be queued.
    func close(afterEnqueuingLists listIDs: [Int]) throws {
        if isEnabled { try workQueue.enqueueAvatars(ofLists: listIDs) }
        pool.close()
    }

    func storeSignature(_ signature: String, for accountID: Int) {
        guard isEnabled, signaturesByAccountID.count < Self.maxSignatureCount else { return }
        signaturesByAccountID[accountID] = signature
    }

    /// Removes and returns the URL signature stored for `accountID`.
    func removeSignature(for accountID: Int) -> String? { signaturesByAccountID.removeValue(forKey: accountID) }

    /// Calls `perform` for each avatar until the queue is closed and empty.
    /// No job starts while `shouldStartJob()` is false.
    func runJobs(
        shouldStartJob: () -> Bool, perform: @escaping @SyncActor (AvatarJob) async throws -> Void
    ) async throws {
        try await pool.run(maxConcurrency: AvatarClient.maxConcurrentRequests) {
            shouldStartJob() ? try workQueue.dequeueAccountIDs(for: .avatars, maxCount: 1).first : nil
        } perform: { accountID in
            guard let job = try self.workQueue.fetchAvatarJob(accountID) else { return }
            try await perform(job)
        }
    }
}
