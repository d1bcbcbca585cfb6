/// Buffers output to reduce system calls. Nothing is written until `flushIfFull()` or `flush()` is called.
package struct BufferedWriter {
    private static let flushThresholdByteCount = 1 << 16

    private let file: File
    /// The buffered bytes. Callers append to this array directly.
    package var bytes: [UInt8] = []

    package init(to file: File) { self.file = file }

    package mutating func flushIfFull() throws {
        if bytes.count >= Self.flushThresholdByteCount { try flush() }
    }

    package mutating func flush() throws {
        try file.write(bytes)
        bytes.removeAll(keepingCapacity: true)
    }
}
