import FakeGitHub
import Posix
import TestSupport
import Testing

@testable import LanguageServer

struct FramingTests {
    private let validBody: [UInt8] = Array(#"{"id":1}"#.utf8)

    /// Feeds `stream` to a `FrameReader` in chunks of random size, and then ends the input.
    private func readFrames(from stream: [UInt8], maxBodyBytes: Int = 1 << 20) throws -> [FrameReader.Frame] {
        var random = SeededGenerator(seed: 1)
        var reader = FrameReader(maxBodyBytes: maxBodyBytes)
        var unsentBytes = stream[...]
        var frames: [FrameReader.Frame] = []
        while !unsentBytes.isEmpty {
            let chunk = unsentBytes.prefix(random.nextInteger(in: 1...random.pickElement(from: [1, 7, 100, 70_000])))
            unsentBytes = unsentBytes.dropFirst(chunk.count)
            reader.append(Array(chunk))
            while let frame = try reader.readFrame() { frames.append(frame) }
        }
        try reader.validateEndOfInput()
        return frames
    }

    /// Runs a server on `input`, and returns its result and its output.
    private func runServer(input: [UInt8]) throws -> (result: Result<Bool, any Error>, output: String) {
        let directory = try TemporaryDirectory()
        try directory.write(input, to: "input")
        let server = Server(cachePath: directory["cache.db"], version: "1") { "\($0)" }
        var result: Result<Bool, any Error> = .success(false)
        let output = try TemporaryDirectory.captureOutput { file in
            result = Result { try server.run(input: File(path: directory["input"]), output: file) }
        }
        return (result, output)
    }

    @Test(arguments: [
        "content-length:8\n\n",
        "Content-Length: 8\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n",
        "Content-Type: x\r\nCONTENT-LENGTH:  008 \r\n\r\n", "\r\nContent-Length: 8\r\n\r\n",
    ])
    func headerCaseWhitespaceAndOrderAreIgnored(header: String) throws {
        #expect(try readFrames(from: header.utf8 + validBody) == [.body(validBody)])
    }

    @Test(
        arguments: [
            ("Content-Length: abc\r\n\r\n{}", .invalidContentLength(value: "abc")),
            ("Content-Length: -2\r\n\r\n{}", .invalidContentLength(value: "-2")),
            ("Content-Length: 99999999999999999999\r\n\r\n", .invalidContentLength(value: "99999999999999999999")),
            ("Content-Type: x\r\n\r\n{}", .missingContentLength),
            ("{\"id\":1}\n", .invalidHeaderLine(line: "{\"id\":1}")),
            ("Content-Length: 1\r\n\r\n{}Content-Length: 2\r\n", .invalidHeaderLine(line: "}Content-Length: 2")),
            (String(repeating: "x", count: 8193), .headerLineTooLong(maxByteCount: 8192)),
            ("Content-Len", .truncatedHeader),
            ("Content-Length: 2\r\n", .truncatedHeader),
            ("Content-Length: 500\r\n\r\n{}", .truncatedBody(contentLength: 500, missingByteCount: 498)),
            ("Content-Length: \(Int.max)\r\n\r\n{}", .truncatedBody(contentLength: .max, missingByteCount: .max - 2)),
        ] as [(String, FramingError)])
    func invalidFramingThrows(stream: String, expectedError: FramingError) {
        #expect(throws: expectedError) { try readFrames(from: Array(stream.utf8)) }
    }

    @Test func headerLineAtSizeLimitIsAccepted() throws {
        let line = "X:" + String(repeating: "x", count: 8190) + "\r\n"
        #expect(try readFrames(from: line.utf8 + makeFrame(validBody)) == [.body(validBody)])
    }

    @Test func oversizedBodyIsSkipped() throws {
        let stream = makeFrame([UInt8](repeating: 0x20, count: 2_000_000)) + makeFrame(validBody)
        #expect(try readFrames(from: stream, maxBodyBytes: validBody.count) == [.oversized, .body(validBody)])
    }

    @Test func framesDoNotDependOnChunkBoundaries() throws {
        var random = SeededGenerator(seed: 4)
        for _ in 0..<scaleIterationCount(100) {
            let bodies = (0...random.nextInteger(in: 0...5)).map { _ in
                Array(random.nextText(from: ["Content-Length: 3\r\n\r\n", "\n"]).utf8)
            }
            #expect(try readFrames(from: bodies.flatMap { makeFrame($0) }) == bodies.map(FrameReader.Frame.body))
        }
    }

    @Test func corruptInputNeverAffectsPrecedingFrame() throws {
        var random = SeededGenerator(seed: 5)
        for _ in 0..<scaleIterationCount(400) {
            var reader = FrameReader(maxBodyBytes: random.pickElement(from: [8, 1000]))
            reader.append(makeFrame(validBody) + random.corruptBytes(makeFrame(validBody) + makeFrame(validBody)))
            #expect(try reader.readFrame() == .body(validBody))
            // The corrupt input may be rejected, but reading it must terminate without a trap.
            while (try? reader.readFrame()) != nil {}
        }
    }

    @Test func serverRespondsToEarlierRequestsAndThenThrows() throws {
        let request = makeFrame(Array(#"{"id":1,"method":"initialize","params":{}}"#.utf8))
        let (result, output) = try runServer(input: request + "stray\r\n".utf8)
        #expect(output.contains("serverInfo"))
        #expect(throws: FramingError.invalidHeaderLine(line: "stray")) { try result.get() }
    }

    @Test func serverIgnoresInputAfterExit() throws {
        let notification = makeFrame(Array(#"{"method":"exit"}"#.utf8))
        #expect(try runServer(input: notification + "stray\r\n".utf8).result.get() == false)
    }
}
