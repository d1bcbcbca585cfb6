import FakeGitHub
import FoundationEssentials
import Glibc
import HTTP
import Posix
import TestSupport
import Testing

@Suite final class ClientTests: Sendable {
    private let server: FakeGitHub

    init() throws { server = try FakeGitHub() }

    deinit { server.stop() }

    @Test func headersAndBodiesAreTransferredUnchanged() async throws {
        let bytes = (0..<200_000).map { UInt8(truncatingIfNeeded: $0) }
        server.setInterceptor { _ in .respond(status: 418, headers: ["x-response-test": " a: b"], body: bytes) }
        let response = try await sendRequest(server.url + "/path?q=1") {
            $0.headers = ["X-Request-Test": "yes"]
            $0.body = "Zoë"
        }
        #expect(response.statusCode == 418)
        #expect(response.headers["x-response-test"] == "a: b")
        #expect(response.body == bytes)
        let receivedRequest = try #require(server.requestLog.first?.request)
        #expect(receivedRequest.path == "/path")
        #expect(receivedRequest.query == ["q": "1"])
        #expect(receivedRequest.body == Array("Zoë".utf8))
        #expect(receivedRequest.headers["x-request-test"] == "yes")
        #expect(receivedRequest.headers["user-agent"] == "test")
    }

    @Test func concurrentRequestsReceiveMatchingResponses() async throws {
        server.setInterceptor { .respond(status: 200, body: Array($0.path.utf8)) }
        let client = try HTTPClient(.init(userAgent: "test"))
        defer { client.close() }
        try await withThrowingTaskGroup { group in
            for index in 0..<40 {
                let request = try Request("\(server.url)/\(index)")
                group.addTask { () async throws in
                    let response = try await client.send(request)
                    #expect(response.body == Array("/\(index)".utf8))
                }
            }
            try await group.waitForAll()
        }
    }

    @Test(arguments: [
        (FakeAction.truncateBody, TransportError.Kind.interrupted), (.resetConnection, .interrupted),
        (.sendInfiniteBody, .responseTooLarge),
    ])
    func failedTransferReportsItsErrorKind(action: FakeAction, expectedKind: TransportError.Kind) async throws {
        server.setInterceptor { _ in action }
        #expect(try await captureErrorKind { try await sendRequest(server.url + "/users") } == expectedKind)
    }

    @Test func portWithoutAListenerIsUnreachable() async throws {
        // The socket is bound without listening, so no other process can use the port.
        let socket = File(descriptor: socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0), name: "a socket")
        defer { withExtendedLifetime(socket) {} }
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var addressLength = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(socket.descriptor, $0, addressLength) == 0
                    && getsockname(socket.descriptor, $0, &addressLength) == 0
            }
        }
        try #require(isBound)
        let url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
        #expect(try await captureErrorKind { try await sendRequest(url) } == .unreachable)
    }

    @Test func sizeLimitAppliesAfterDecompression() async throws {
        let directory = try TemporaryDirectory()
        try directory.write(repeatElement(0, count: 100_000), to: "zeros")
        try #require(Subprocess(["gzip", directory["zeros"]], environment: [:]).waitUntilExit() == 0)
        let compressedBody = try directory.readBytes(of: "zeros.gz")
        server.setInterceptor { _ in .respond(status: 200, headers: ["content-encoding": "gzip"], body: compressedBody)
        }
        #expect(try await sendRequest(server.url) { $0.maxResponseByteCount = 100_000 }.body.count == 100_000)
        #expect(
            try await captureErrorKind { try await sendRequest(server.url) { $0.maxResponseByteCount = 99_999 } }
                == .responseTooLarge)
    }

    @Test func redirectIsNotFollowedByDefault() async throws {
        server.setInterceptor { _ in .respond(status: 302, headers: ["location": "/new"]) }
        #expect(try await sendRequest(server.url + "/old").statusCode == 302)
    }

    @Test func followedRedirectDiscardsIntermediateHeaders() async throws {
        server.setInterceptor {
            $0.path == "/new"
                ? .respond(status: 200) : .respond(status: 302, headers: ["location": "/new", "etag": "old"])
        }
        let response = try await sendRequest(server.url + "/old") { $0.followsRedirects = true }
        #expect(response.statusCode == 200)
        #expect(response.etag == nil)
    }

    @Test func redirectLoopStopsAfterFiveRedirects() async throws {
        server.setInterceptor { _ in .respond(status: 302, headers: ["location": "/again"]) }
        #expect(
            try await captureErrorKind { try await sendRequest(server.url) { $0.followsRedirects = true } }
                == .interrupted)
        #expect(server.stats.requestCount == 6)
    }

    @Test func fileURLsAreRejected() async throws {
        let directory = try TemporaryDirectory()
        try directory.write("private".utf8, to: "file")
        server.setInterceptor { _ in .respond(status: 302, headers: ["location": "file://" + directory["file"]]) }
        #expect(try await captureErrorKind { try await sendRequest("file://" + directory["file"]) } != nil)
        #expect(try await captureErrorKind { try await sendRequest(server.url) { $0.followsRedirects = true } } != nil)
    }

    @Test(arguments: [true, false])
    func stalledRequestIsCancelledWithItsTaskOrClient(closesClient: Bool) async throws {
        let (requestReceived, requestReceivedContinuation) = AsyncStream<Void>.makeStream()
        server.setInterceptor { _ in
            requestReceivedContinuation.finish()
            return .stall
        }
        let client = try HTTPClient(.init(userAgent: "test"))
        let request = try Request(server.url)
        let task = Task { try await client.send(request) }
        for await _ in requestReceived {}
        if closesClient { client.close() } else { task.cancel() }
        await #expect(throws: CancellationError.self) { try await task.value }
        client.close()
        await #expect(throws: CancellationError.self) { try await client.send(request) }
    }
}

@Test(arguments: [
    ("127.0.0.1", true), ("127.8.9.10:80", true), ("[::1]", true), ("LOCALHOST", true), ("api.github.localhost", true),
    ("127.0.0.1.example", false), ("localhost.example", false), ("notlocalhost", false), ("localhost@a.example", false),
])
func onlyLocalHostsAreLoopback(host: String, isLoopback: Bool) {
    #expect(URL(string: "http://\(host)/")?.isLoopback == isLoopback)
}
