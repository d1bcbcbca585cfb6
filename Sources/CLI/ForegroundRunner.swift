import Concurrency
import GitHub
import Glibc
import Posix

/// Runs an asynchronous operation while the main thread waits for its result or for a signal.
enum ForegroundRunner {
    /// The time to wait for the canceled operation. The process then exits regardless, which is safe for SQLite.
    private static let cancellationTimeout = Duration.seconds(2)

    /// Returns the signal that canceled `operation`, or nil if it completed.
    /// If `onHangUp` is nil, SIGHUP cancels the operation like SIGINT and SIGTERM.
    static func run(onHangUp: (@SyncActor () -> Void)? = nil, _ operation: @escaping @SyncActor () async throws -> Void)
        throws -> Int32?
    {
        // A connection that the server has closed must not end the process.
        signal(SIGPIPE, SIG_IGN)
        let signals = try SignalPipe([SIGINT, SIGTERM, SIGHUP])
        let resultQueue = try PollableQueue<Result<Void, any Error>>()
        let task = SerialTaskExecutor.startTask {
            do { resultQueue.enqueue(.success(try await operation())) } catch { resultQueue.enqueue(.failure(error)) }
        }
        while true {
            let readyFiles = File.poll([signals.file, resultQueue.file], timeout: nil)
            if let result = resultQueue.dequeueAll().first {
                try result.get()
                return nil
            }
            for signalNumber in readyFiles.contains(where: { $0 === signals.file }) ? signals.readSignals() : [] {
                if signalNumber == SIGHUP, let onHangUp {
                    SerialTaskExecutor.startTask { onHangUp() }
                    continue
                }
                task.cancel()
                _ = resultQueue.file.waitUntilReadable(timeout: cancellationTimeout)
                return signalNumber
            }
        }
    }
}
