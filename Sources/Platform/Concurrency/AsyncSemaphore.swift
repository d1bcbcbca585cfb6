/// A counting semaphore for async code. Waiting tasks acquire permits in FIFO order.
@SyncActor package final class AsyncSemaphore {
    private var availablePermitCount: Int
    private var waiters: [CheckedContinuation<Void, Never>] = []

    package init(permitCount: Int) { availablePermitCount = permitCount }

    /// Acquires a permit, runs `body`, and releases the permit. A cancelled task throws instead of running `body`.
    package func withPermit<Result>(_ body: @SyncActor () async throws -> Result) async throws -> Result {
        if availablePermitCount > 0 {
            availablePermitCount -= 1
        } else {
            await withCheckedContinuation { waiters.append($0) }
        }
        defer { releasePermit() }
        try Task.checkCancellation()
        return try await body()
    }

    private func releasePermit() {
        if waiters.isEmpty {
            availablePermitCount += 1
        } else {
            waiters.removeFirst().resume()
        }
    }
}
