import Glibc

/// An open file descriptor. It is closed on deinitialization unless it is a standard stream.
package final class File: Sendable {
    package static let standardInput: File = File(descriptor: STDIN_FILENO, name: "standard input")
    package static let standardOutput: File = File(descriptor: STDOUT_FILENO, name: "standard output")
    package static let standardError: File = File(descriptor: STDERR_FILENO, name: "standard error")

    package let descriptor: Int32
    /// The path or description that identifies the file in error messages.
    package let name: String

    package init(descriptor: Int32, name: String) {
        self.descriptor = descriptor
        self.name = name
    }

    package convenience init(path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o666) throws {
        let descriptor = open(path, flags | O_CLOEXEC, mode)
        guard descriptor >= 0 else { throw SystemError(path) }
        self.init(descriptor: descriptor, name: path)
    }

    deinit {
        if descriptor > STDERR_FILENO { close(descriptor) }
    }

    /// Creates an unlinked temporary file, which is deleted when its last descriptor is closed.
    /// Errors refer to the file as `name`.
    package static func makeTemporary(named name: String) throws -> File {
        guard let stream = tmpfile() else { throw SystemError(name) }
        defer { fclose(stream) }
        let descriptor = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 3)
        guard descriptor >= 0 else { throw SystemError(name) }
        return File(descriptor: descriptor, name: name)
    }

    /// Waits until any of `files` is readable or at end of file, and returns those files.
    /// Returns an empty array if `timeout` expires or a signal interrupts the wait. A nil `timeout` never expires.
    package static func poll(_ files: [File], timeout: Duration?) -> [File] {
        var pollEntries = files.map { pollfd(fd: $0.descriptor, events: Int16(POLLIN), revents: 0) }
        let timeoutMilliseconds = timeout.map { Int32(min(max($0 / .milliseconds(1), 0), 1e9).rounded(.up)) }
        guard Glibc.poll(&pollEntries, nfds_t(pollEntries.count), timeoutMilliseconds ?? -1) > 0 else { return [] }
        return zip(files, pollEntries).filter { $1.revents != 0 }.map(\.0)
    }

    package var isTerminal: Bool { isatty(descriptor) == 1 }

    /// Returns whether the file is readable or at end of file within `timeout`.
    package func waitUntilReadable(timeout: Duration) -> Bool { !Self.poll([self], timeout: timeout).isEmpty }

    /// Blocks until this descriptor holds the exclusive `flock` of the file, which lasts until the file is closed.
    package func lockExclusively() throws { _ = try retryOnInterrupt { Int(flock(descriptor, LOCK_EX)) } }

    package func rewind() { lseek(descriptor, 0, SEEK_SET) }

    /// Reads up to 64 KiB with one `read` call. Returns an empty array at end of file.
    package func readAvailableBytes() throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, byteCount in
            byteCount = try retryOnInterrupt { read(descriptor, buffer.baseAddress, buffer.count) }
        }
    }

    /// Reads until end of file. Throws a `SystemError` with `EFBIG` if the input exceeds `maxByteCount`.
    package func readToEnd(maxByteCount: Int) throws -> [UInt8] {
        var bytes: [UInt8] = []
        while true {
            let chunk = try readAvailableBytes()
            if chunk.isEmpty { return bytes }
            bytes += chunk
            guard bytes.count <= maxByteCount else { throw SystemError(name, code: EFBIG) }
        }
    }

    /// Writes all of `bytes`, continuing after partial writes.
    package func write(_ bytes: [UInt8]) throws {
        var remainingBytes = bytes[...]
        while !remainingBytes.isEmpty {
            let writtenCount = try retryOnInterrupt {
                remainingBytes.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
            }
            remainingBytes = remainingBytes.dropFirst(writtenCount)
        }
    }

    package func write(_ text: String) throws { try write(Array(text.utf8)) }

    /// Repeats `systemCall` while it fails with `EINTR`, and throws for any other failure.
    private func retryOnInterrupt(_ systemCall: () -> Int) throws -> Int {
        while true {
            let result = systemCall()
            if result >= 0 { return result }
            guard errno == EINTR else { throw SystemError(name) }
        }
    }
}
