import Dispatch
import Synchronization

/// Runs write jobs in order on a background queue, so that records are read and written in parallel.
package final class BackgroundWriter: Sendable {
    private let queue = DispatchQueue(label: "background-writer")
    /// Limits the number of pending jobs, which bounds memory use.
    private let freeJobSlots = DispatchSemaphore(value: 4)
    private let firstError = Mutex<(any Error)?>(nil)

    /// Calls `body` and waits for the jobs that it adds. If a job throws, later jobs are skipped and the error is
    /// rethrown.
    package static func run(_ body: (BackgroundWriter) throws -> Void) throws {
        let writer = BackgroundWriter()
        do {
            defer { writer.queue.sync {} }
            try body(writer)
        }
        try writer.rethrowJobError()
    }

    /// Enqueues `job`, blocking while the queue is full. Throws the error of an earlier job.
    package func enqueueJob(_ job: @escaping () throws -> Void) throws {
        try rethrowJobError()
        freeJobSlots.wait()
        nonisolated(unsafe) let job = job
        queue.async {
            defer { self.freeJobSlots.signal() }
            do {
                try self.rethrowJobError()
                try job()
            } catch {
                self.firstError.withLock { $0 = error }
            }
        }
    }

    private func rethrowJobError() throws {
        if let error = firstError.withLock({ $0 }) { throw error }
    }
}
