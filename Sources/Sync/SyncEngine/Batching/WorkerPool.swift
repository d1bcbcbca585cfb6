import Concurrency
import GitHub
import Model

/// Runs jobs with bounded concurrency as they become available, until the pool is closed and no jobs remain.
@SyncActor final class WorkerPool {
    /// Whether the producer has signalled that no more jobs will be added.
    private(set) var isClosed: Bool = false
    /// The rate limit that stopped the pool from starting further jobs.
    private(set) var stopReason: StopReason?

    private let (wakeups, wakeupContinuation) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    private var runningCount = 0
    private var firstError: (any Error)?

    /// Signals that new jobs may be available.
    func wake() { wakeupContinuation.yield() }

    func close() {
        isClosed = true
        wake()
    }

    /// Calls `perform` for each job that `next` returns. `next` returns nil if no job is currently available.
    /// A rate limit error sets `stopReason`. Any other error cancels the running jobs and is rethrown.
    func run<Job: Sendable>(
        maxConcurrency: Int, next: @SyncActor () throws -> Job?,
        perform: @escaping @SyncActor (Job) async throws -> Void
    ) async throws {
        wake()
        try await withThrowingDiscardingTaskGroup { group in
            for await _ in wakeups {
                if let firstError { throw firstError }
                while runningCount < maxConcurrency, stopReason == nil, let job = try next() {
                    runningCount += 1
                    group.addTask { await self.runJob(job, perform) }
                }
                if runningCount == 0 && isClosed { return }
            }
            throw CancellationError()
        }
    }

    private func runJob<Job>(_ job: Job, _ perform: @SyncActor (Job) async throws -> Void) async {
        do {
            try await perform(job)
        } catch let reason as StopReason where reason.retryAt != nil {
            stopReason = reason
        } catch {
            firstError = firstError ?? error
        }
        runningCount -= 1
        wake()
    }
}
