import Dispatch

/// A task executor backed by a serial dispatch queue.
///
/// The first use of Dispatch's global thread pool starts a timer that wakes the process every second. To avoid that
/// pool, sync code calls `startTask` and `sleep(for:)` instead of `Task.init` and `Task.sleep`.
package final class SerialTaskExecutor: TaskExecutor {
    package static let main: SerialTaskExecutor = SerialTaskExecutor()
    /// The executor for slow work that would block `main`.
    package static let background: SerialTaskExecutor = SerialTaskExecutor()

    private let queue = DispatchQueue(label: "task-executor")

    package func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        queue.async { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
    }

    /// Starts an unstructured task that runs `operation` on the `main` executor.
    @discardableResult
    package static func startTask(_ operation: @escaping @SyncActor () async throws -> Void) -> Task<Void, any Error> {
        Task(executorPreference: main) { try await operation() }
    }

    /// Suspends the current task for `duration`. Throws `CancellationError` as soon as the task is cancelled.
    package static func sleep(for duration: Duration) async throws {
        let (stream, continuation) = AsyncStream<Never>.makeStream()
        let timer = DispatchSource.makeTimerSource(queue: main.queue)
        timer.setEventHandler { continuation.finish() }
        timer.schedule(deadline: .now() + duration / .seconds(1))
        timer.activate()
        defer { timer.cancel() }
        for await _ in stream {}
        try Task.checkCancellation()
    }
}
