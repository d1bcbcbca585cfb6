import CCurl
import Dispatch
import Synchronization

/// An HTTP client that shares connections between requests. It runs libcurl on its own thread until `close()`.
package final class HTTPClient: @unchecked Sendable {
    /// The options that apply to every request of a client.
    package struct Configuration: Sendable {
        package var userAgent: String
        /// The path of a PEM file with the certificates to trust, or nil for the system's default.
        package var caCertificatePath: String?
        /// The timeout for a complete transfer. A stalled transfer is aborted sooner, after 15 seconds.
        package var timeoutSeconds: Int

        package init(userAgent: String, caCertificatePath: String? = nil, timeoutSeconds: Int = 120) {
            self.userAgent = userAgent
            self.caCertificatePath = caCertificatePath
            self.timeoutSeconds = timeoutSeconds
        }
    }

    /// The commands that other threads have queued for the event loop.
    private struct PendingCommands {
        var transfersToStart: [Transfer] = []
        var transfersToCancel: [Transfer] = []
        var isClosed = false
    }

    private static let curlLibrary = lazy_curl_load()?.pointee

    private let configuration: Configuration
    private let curl: LazyCurl
    private let multiHandle: UnsafeMutableRawPointer
    private let pendingCommands = Mutex(PendingCommands())
    /// The transfers in progress, keyed by easy handle. Only the event loop's thread accesses this dictionary.
    private var activeTransfers: [UnsafeMutableRawPointer: Transfer] = [:]

    package init(_ configuration: Configuration) throws {
        guard let curl = Self.curlLibrary, let multiHandle = curl.multi_init() else {
            throw TransportError(kind: .libraryMissing, reason: "Cannot load libcurl.so.4")
        }
        self.configuration = configuration
        self.curl = curl
        self.multiHandle = multiHandle
        DispatchQueue(label: "http").async { self.runEventLoop() }
    }

    deinit { _ = curl.multi_cleanup(multiHandle) }

    /// Returns the response for any status code. Throws `TransportError` if the transfer fails, and
    /// `CancellationError` if the task is cancelled or the client is closed.
    package func send(_ request: Request) async throws -> Response {
        let transfer = try Transfer(request, configuration: configuration, curl: curl)
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                enqueueCommand { commands in
                    guard !commands.isClosed, !Task.isCancelled else {
                        return continuation.resume(throwing: CancellationError())
                    }
                    transfer.continuation = continuation
                    commands.transfersToStart.append(transfer)
                }
            }
        } onCancel: {
            enqueueCommand { $0.transfersToCancel.append(transfer) }
        }
    }

    /// Cancels all in-flight requests and closes the connections.
    package func close() { enqueueCommand { $0.isClosed = true } }

    /// Applies `update` under the lock and wakes the event loop.
    private func enqueueCommand(_ update: (inout PendingCommands) -> Void) {
        pendingCommands.withLock { update(&$0) }
        _ = curl.multi_wakeup(multiHandle)
    }

    private func runEventLoop() {
        while true {
            let commands = pendingCommands.withLock { commands in
                defer { commands = PendingCommands(isClosed: commands.isClosed) }
                return commands
            }
            for transfer in commands.transfersToStart {
                activeTransfers[transfer.easyHandle] = transfer
                _ = curl.multi_add_handle(multiHandle, transfer.easyHandle)
            }
            for transfer in commands.isClosed ? Array(activeTransfers.values) : commands.transfersToCancel {
                completeTransfer(transfer, with: .failure(CancellationError()))
            }
            if commands.isClosed { return }

            var runningTransferCount: Int32 = 0
            _ = curl.multi_perform(multiHandle, &runningTransferCount)
            var queuedMessageCount: Int32 = 0
            while let message = curl.multi_info_read(multiHandle, &queuedMessageCount)?.pointee {
                guard let transfer = activeTransfers[message.easy_handle] else { continue }
                completeTransfer(transfer, with: transfer.makeResult(for: message.data.result))
            }
            _ = curl.multi_poll(multiHandle, nil, 0, 10_000, nil)
        }
    }

    private func completeTransfer(_ transfer: Transfer, with result: Result<Response, any Error>) {
        guard activeTransfers.removeValue(forKey: transfer.easyHandle) != nil else { return }
        _ = curl.multi_remove_handle(multiHandle, transfer.easyHandle)
        transfer.continuation?.resume(with: result)
    }
}
