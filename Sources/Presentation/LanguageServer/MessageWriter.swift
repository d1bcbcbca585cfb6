import Dispatch
import Posix
import Synchronization

/// Writes messages to the client on a background queue.
///
/// A blocking write could deadlock, because a client may not read until the server has read its current message.
final class MessageWriter: Sendable {
    /// `send(_:)` blocks while more than this many bytes are waiting to be written.
    private static let maxPendingBytes: Int = 16 << 20

    private let file: File
    private let queue = DispatchQueue(label: "message-writer")
    private let pendingByteCount = Atomic(0)

    init(to file: File) { self.file = file }

    func send(_ messages: [OutgoingMessage]) throws {
        guard !messages.isEmpty else { return }
        let bytes = try messages.flatMap { try $0.encodeFrame() }
        if pendingByteCount.add(bytes.count, ordering: .relaxed).oldValue > Self.maxPendingBytes { flush() }
        queue.async {
            // A write fails if the client has exited. The server then stops at the end of its input.
            try? self.file.write(bytes)
            self.pendingByteCount.subtract(bytes.count, ordering: .relaxed)
        }
    }

    /// Blocks until all pending messages have been written.
    func flush() { queue.sync {} }
}
