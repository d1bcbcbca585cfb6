import CGNU
import Dispatch
import Glibc
import Synchronization

/// A failure to bind or listen on a socket. The description is built from `errno` at initialization.
package struct SocketError: Error, CustomStringConvertible {
    package let description: String = "Cannot listen on 127.0.0.1: \(String(cString: strerror(errno)))"
}

/// An HTTP server on 127.0.0.1 that uses one thread per connection.
final class HTTPServer: Sendable {
    typealias Handler = @Sendable (HTTPRequest) -> ResponseDelivery

    let url: String
    private let listeningSocket: Int32
    /// The open socket descriptors, or nil after `stop()`. A socket is removed before it is closed, so `stop()` never
    /// shuts down a reused descriptor.
    private let openSockets: Mutex<Set<Int32>?>
    private let threadGroup = DispatchGroup()

    init(port: UInt16) throws(SocketError) {
        let listeningSocket = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        setSocketOption(SO_REUSEADDR, level: SOL_SOCKET, to: Int32(1), on: listeningSocket)
        // Accepted sockets inherit `TCP_NODELAY` from the listening socket.
        setSocketOption(TCP_NODELAY, level: Int32(IPPROTO_TCP), to: Int32(1), on: listeningSocket)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var addressLength = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listeningSocket, $0, addressLength) == 0 && listen(listeningSocket, SOMAXCONN) == 0
                    && getsockname(listeningSocket, $0, &addressLength) == 0
            }
        }
        guard isListening else {
            defer { close(listeningSocket) }
            throw SocketError()
        }
        self.listeningSocket = listeningSocket
        openSockets = Mutex([listeningSocket])
        url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
    }

    func start(_ handler: @escaping Handler) {
        startThread(owning: listeningSocket) { [self] in
            while openSockets.withLock({ $0 != nil }) {
                let clientSocket = accept4(listeningSocket, nil, nil, Int32(SOCK_CLOEXEC.rawValue))
                guard clientSocket >= 0 else { continue }
                let isRunning = openSockets.withLock { $0?.insert(clientSocket) != nil }
                startThread(owning: clientSocket) {
                    var connection = HTTPConnection(socket: clientSocket)
                    if isRunning { connection.serveRequests(handler) }
                }
            }
        }
    }

    func stop() {
        openSockets.withLock {
            for socket in $0 ?? [] { shutdown(socket, Int32(SHUT_RDWR)) }
            $0 = nil
        }
        threadGroup.wait()
    }

    /// Runs `body` on a new thread and then closes `socket`. The Dispatch thread pool is not used because the code
    /// under test shares it, and blocked connections would exhaust it.
    private func startThread(owning socket: Int32, _ body: @escaping @Sendable () -> Void) {
        let releaseSocket = { [self] in
            openSockets.withLock { _ = $0?.remove(socket) }
            close(socket)
            threadGroup.leave()
        }
        threadGroup.enter()
        let workItem = Unmanaged.passRetained(
            DispatchWorkItem {
                body()
                releaseSocket()
            })
        var thread = pthread_t()
        let entryPoint: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { workItem in
            if let workItem { Unmanaged<DispatchWorkItem>.fromOpaque(workItem).takeRetainedValue().perform() }
            return nil
        }
        if pthread_create(&thread, nil, entryPoint, workItem.toOpaque()) == 0 {
            pthread_detach(thread)
        } else {
            workItem.release()
            releaseSocket()
        }
    }
}

func setSocketOption<Value: BitwiseCopyable>(_ option: Int32, level: Int32, to value: Value, on socket: Int32) {
    withUnsafeBytes(of: value) { _ = setsockopt(socket, level, option, $0.baseAddress, socklen_t($0.count)) }
}
