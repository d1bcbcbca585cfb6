import Concurrency
import GitHub
import Glibc
import Model
import Posix
import Store
import Text

/// The `--on-change` command. Each change is delivered to the command until it exits successfully.
package struct ChangeHook: Sendable {
    /// Writes the changes that `forEachChange` visits to `file`, in the format that the command reads.
    package typealias Serializer =
        @Sendable (_ file: File, _ forEachChange: ((Change) throws -> Void) throws -> Void) throws -> Void

    /// The input of one run of the command.
    private struct Batch {
        let file: File
        var changeCount = 0
        var lastSequenceNumber = 0
    }

    /// Output beyond this size is discarded.
    private static let maxOutputBytes = 16 << 10
    /// The variables removed from the command's environment: tokens, and those that would let the command notify
    /// systemd as the service or trigger itself recursively.
    private static let removedVariables =
        TokenProvider.variableNames + [
            "CREDENTIALS_DIRECTORY", "NOTIFY_SOCKET", "WATCHDOG_PID", "WATCHDOG_USEC", "GHCACHE_ON_CHANGE",
        ]

    private let command: String
    private let environment: [String: String]
    private let timeout: Duration
    private let serialize: Serializer

    package init(
        command: String, environment: [String: String], timeout: Duration = .minutes(1), serialize: @escaping Serializer
    ) {
        self.command = command
        self.environment = environment.filter { !Self.removedVariables.contains($0.key) }
        self.timeout = timeout
        self.serialize = serialize
    }

    /// Identifies the command in the cache. The command itself is not stored because it may contain a secret URL.
    private var digest: String { SHA256(of: Array(command.utf8)).hexString }

    /// Creates the command's delivery cursor. Call this before the pass, so that the pass's changes are still delivered
    /// if the process is killed.
    package func register(in cache: CacheFile) throws { try cache.write { try $0.registerHook(digest) } }

    /// Runs the command if there are undelivered changes. After a timeout, runs it with smaller batches until all changes
    /// are delivered or it fails. Environment variables that contain `credential` are removed.
    @SyncActor
    package func deliverChanges(
        from cache: CacheFile, hiding credential: Credential?, onEvent: @SyncActor (SyncEvent) -> Void
    )
        async throws -> HookFailure?
    {
        // The lock holder is already delivering, and its command may have started this sync.
        guard let lock = try CacheLock.hook.tryAcquire(on: cache.path) else { return nil }
        defer { withExtendedLifetime(lock) {} }
        var environment = environment.filter { credential?.appears(in: $0.value) != true }
        environment["GHCACHE_DB"] = cache.path

        var sizer = HookBatchSizer(timeout: timeout)
        while let batch = try cache.read({ try makeBatch(from: $0, maxChangeCount: sizer.batchSize) }) {
            onEvent(.hookStarted)
            let startTime = ContinuousClock.now
            let failure = try await runCommand(with: batch.file, environment: environment) { onEvent(.hookOutput($0)) }
            try storeResult(of: batch, failure: failure, in: cache)
            if failure == .timedOut && batch.changeCount > 1 {
                sizer.recordTimeout(changeCount: batch.changeCount)
                onEvent(.hookTimedOut(changeCount: batch.changeCount))
            } else if failure == nil && batch.changeCount == sizer.batchSize {
                sizer.recordSuccess(duration: .now - startTime)
            } else {
                return failure
            }
        }
        return nil
    }

    /// Serializes the oldest undelivered changes. Returns nil if there are none.
    private func makeBatch(from reader: Reader, maxChangeCount: Int?) throws -> Batch? {
        guard let cursor = try reader.fetchCursor(ofHook: digest) else { return nil }
        var batch = Batch(file: try File.makeTemporary(named: "the changes for --on-change"))
        try serialize(batch.file) { write in
            try reader.forEachChange(HistoryFilter(afterSequenceNumber: cursor), limit: maxChangeCount) { change in
                try write(change)
                batch.changeCount += 1
                batch.lastSequenceNumber = change.sequenceNumber
            }
        }
        batch.file.rewind()
        return batch.changeCount > 0 ? batch : nil
    }

    private func storeResult(of batch: Batch, failure: HookFailure?, in cache: CacheFile) throws {
        try cache.write { writer in
            if let failure {
                try writer.markHookFailed(digest, failure: failure)
            } else {
                try writer.advanceCursor(to: batch.lastSequenceNumber, ofHook: digest)
            }
        }
        try cache.checkpointWALUnlessSyncing()
    }

    /// Runs the command. `input` is a file rather than a pipe, so a command that does not read it cannot block the
    /// sync.
    @SyncActor
    private func runCommand(with input: File, environment: [String: String], onOutput: (String) -> Void) async throws
        -> HookFailure?
    {
        let (readEnd, writeEnd) = try File.makePipe(named: "the output of --on-change")
        let process: Subprocess
        do {
            process = try Subprocess(
                ["/bin/sh", "-c", command], environment: environment, standardInput: input, standardOutput: writeEnd,
                standardError: writeEnd,
                createsProcessGroup: true)
        } catch let error as SystemError {
            return .launchFailed(reason: error.reason)
        }

        var output: [UInt8] = []
        var exitStatus: Int32?
        defer {
            if exitStatus == nil { process.killProcessGroup() }
            for line in String(decoding: output, as: UTF8.self).split(whereSeparator: \.isNewline) {
                onOutput(String(line))
            }
        }
        let deadline = ContinuousClock.now + timeout
        while true {
            // The status is polled before the deadline is checked, because this task may resume long after the exit.
            exitStatus = process.pollExitStatus()
            let hasOutput = readEnd.waitUntilReadable(timeout: .zero)
            if hasOutput { output += try readEnd.readAvailableBytes().prefix(Self.maxOutputBytes - output.count) }
            guard exitStatus == nil, .now < deadline else { break }
            try await SerialTaskExecutor.sleep(for: hasOutput ? .zero : .milliseconds(5))
        }
        guard let exitStatus else { return .timedOut }
        return exitStatus == 0 ? nil : .exited(status: exitStatus)
    }
}
