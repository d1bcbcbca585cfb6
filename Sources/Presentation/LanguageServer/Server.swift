import Dispatch
import Model
import Posix
import Queries

/// A Language Server Protocol server for GitHub handles.
///
/// Requests are handled in order on the calling thread. Diagnostics are computed on a background queue, so that they
/// do not delay completions.
package struct Server {
    private let session: Session

    /// `describeError` converts a cache error to a message for the user that includes the next step.
    package init(cachePath: String, version: String, describeError: @escaping (any Error) -> String) {
        session = Session(cachePath: cachePath, serverVersion: version, describeError: describeError)
    }

    /// Handles messages until the `exit` notification or the end of `input`.
    ///
    /// - Returns: Whether the client sent a `shutdown` request first.
    /// - Throws: `FramingError` if `input` cannot be split into messages.
    package func run(input: File, output: File) throws -> Bool {
        let writer = MessageWriter(to: output)
        defer { writer.flush() }
        let diagnosticsQueue = DispatchQueue(label: "diagnostics")
        let jobOutputs = try PollableQueue<DiagnosticsJob.Output>()
        var isJobRunning = false
        var cacheWatcher = CacheWatcher(path: session.cache.path)
        var reader = FrameReader()

        while !session.hasReceivedExit {
            let timeout = isJobRunning ? nil : session.workspace.nextScheduledDocument.map { $0.dueTime - .now }
            let (readyFiles, shouldReload) = cacheWatcher.waitForEvents(on: [input, jobOutputs.file], timeout: timeout)
            if readyFiles.contains(where: { $0 === input }) {
                let bytes = try input.readAvailableBytes()
                if bytes.isEmpty {
                    try reader.validateEndOfInput()
                    break
                }
                reader.append(bytes)
                while !session.hasReceivedExit, let frame = try reader.readFrame() {
                    session.handleMessage(IncomingMessage(frame), at: .now)
                    try writer.send(session.drainOutgoingMessages())
                }
            }
            for jobOutput in jobOutputs.dequeueAll() {
                session.finishDiagnosticsJob(jobOutput)
                isJobRunning = false
            }
            if shouldReload { session.checkCacheVersion(at: .now) }
            try writer.send(session.drainOutgoingMessages())
            if !isJobRunning, let job = session.dequeueDiagnosticsJob(at: .now) {
                isJobRunning = true
                diagnosticsQueue.async { jobOutputs.enqueue(job.run(at: .now)) }
            }
        }
        return session.isShutDown
    }
}
