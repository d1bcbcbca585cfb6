import Glibc

/// A client for systemd's notification socket. Sending never blocks: a message is dropped if the socket is missing or
/// full.
package struct SystemdNotifier: Sendable {
    private let socketPath: String?
    /// The interval between watchdog notifications, a third of `WATCHDOG_USEC`. Nil if the watchdog is disabled.
    let watchdogInterval: Duration?

    package init(environment: [String: String]) {
        socketPath = environment["NOTIFY_SOCKET"]
        let isWatchedProcess = environment["WATCHDOG_PID"].map { $0 == String(getpid()) } ?? true
        let timeoutMicroseconds = isWatchedProcess ? environment["WATCHDOG_USEC"].flatMap { UInt64($0) } : nil
        watchdogInterval = timeoutMicroseconds.flatMap {
            $0 > 0 ? .microseconds(min(max($0 / 3, 10_000), 3_600_000_000)) : nil
        }
    }

    func notify(_ message: String) {
        var address = sockaddr_un()
        guard var path = socketPath.map({ Array($0.utf8) }),
            (1..<MemoryLayout.size(ofValue: address.sun_path)).contains(path.count)
        else { return }
        // A leading @ names a socket in the abstract namespace.
        if path[0] == UInt8(ascii: "@") { path[0] = 0 }
        address.sun_family = sa_family_t(AF_UNIX)
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path) }

        let descriptor = socket(AF_UNIX, Int32(SOCK_DGRAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        defer { close(descriptor) }
        let length = socklen_t(MemoryLayout<sa_family_t>.size + path.count)
        withUnsafeBytes(of: &address) { address in
            let target = address.baseAddress?.assumingMemoryBound(to: sockaddr.self)
            _ = sendto(descriptor, message, message.utf8.count, Int32(MSG_DONTWAIT | MSG_NOSIGNAL), target, length)
        }
    }
}
