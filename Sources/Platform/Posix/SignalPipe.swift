import Glibc

/// Delivers signals as bytes on a pipe (the self-pipe technique), so an event loop can poll for them.
package struct SignalPipe: Sendable {
    // This is static because a signal handler cannot capture context.
    private nonisolated(unsafe) static var writeDescriptor: Int32 = -1

    /// The read end of the pipe, which is readable while signals are pending.
    package let file: File

    /// Installs a handler for each of `signalNumbers`.
    package init(_ signalNumbers: [Int32]) throws {
        let (reader, writer) = try File.makePipe(named: "signal pipe")
        file = reader
        Self.writeDescriptor = fcntl(writer.descriptor, F_DUPFD_CLOEXEC, 3)
        _ = fcntl(Self.writeDescriptor, F_SETFL, O_NONBLOCK)
        for signalNumber in signalNumbers {
            signal(signalNumber) { receivedSignal in
                let savedErrno = errno
                var byte = UInt8(truncatingIfNeeded: receivedSignal)
                _ = write(SignalPipe.writeDescriptor, &byte, 1)
                errno = savedErrno
            }
        }
    }

    /// Terminates the process with the default action of `signalNumber`, so the parent's wait status has the signal.
    package static func terminate(bySignal signalNumber: Int32) -> Never {
        signal(signalNumber, SIG_DFL)
        raise(signalNumber)
        // Inside a signal handler the signal is blocked, so `raise` returns.
        _exit(128 + signalNumber)
    }

    /// Blocks until at least one signal is pending, and returns the numbers of all pending signals.
    package func readSignals() -> [Int32] {
        // A blocking read of an open pipe fails only with `EINTR`, which `File` retries.
        let bytes = (try? file.readAvailableBytes()) ?? []
        return bytes.map(Int32.init)
    }
}
