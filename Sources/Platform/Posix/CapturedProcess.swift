/// A child process in its own session, whose standard output and standard error are captured through pipes.
///
/// The process can outlive its parent: it receives no signals from the terminal, and it inherits the read ends of its
/// pipes, so a write never raises `SIGPIPE`. It blocks when a pipe is full, which bounds the memory for its output.
package final class CapturedProcess {
    package static let maxOutputByteCount: Int = 1 << 20

    package let process: Subprocess
    private let outputPipe: (reader: File, writer: File)
    private let errorPipe: (reader: File, writer: File)
    private var outputBytes: [UInt8] = []
    private var errorBytes: [UInt8] = []

    package init(_ arguments: [String], environment: [String: String]) throws {
        outputPipe = try File.makePipe(named: "captured standard output")
        errorPipe = try File.makePipe(named: "captured standard error")
        process = try Subprocess(
            arguments, environment: environment, standardOutput: outputPipe.writer, standardError: errorPipe.writer,
            inheritedFiles: [outputPipe.reader, errorPipe.reader], createsSession: true)
    }

    package var standardOutput: String { String(decoding: outputBytes, as: UTF8.self) }
    package var standardError: String { String(decoding: errorBytes, as: UTF8.self) }
    package var hasExceededOutputLimit: Bool { outputBytes.count + errorBytes.count > Self.maxOutputByteCount }

    /// Reads the output that is available without blocking, until it exceeds `maxOutputByteCount`.
    package func readAvailableOutput() throws {
        // This object keeps the write ends open, so a readable pipe always has data and is never at end of file.
        while !hasExceededOutputLimit,
            let file = File.poll([outputPipe.reader, errorPipe.reader], timeout: .zero).first
        {
            if file === outputPipe.reader {
                outputBytes += try file.readAvailableBytes()
            } else {
                errorBytes += try file.readAvailableBytes()
            }
        }
    }
}
