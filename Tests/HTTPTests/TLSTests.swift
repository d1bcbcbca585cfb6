import Glibc
import Posix
import TestSupport
import Testing

/// Runs `openssl s_server` on the loopback interface with a new self-signed certificate.
private final class TLSServer {
    let directory: TemporaryDirectory
    let url: String
    private let process: Subprocess
    private let output: File

    var certificatePath: String { directory["certificate.pem"] }

    init(subjectAltName: String = "IP:127.0.0.1") throws {
        let directory = try TemporaryDirectory()
        let environment = ["PATH": "/usr/bin:/bin"]
        let keyPath = directory["key.pem"]
        let certificatePath = directory["certificate.pem"]
        let requestCommand =
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
        let requestOptions = [
            "-addext", "subjectAltName=" + subjectAltName, "-keyout", keyPath, "-out", certificatePath,
        ]
        try #require(
            Subprocess(requestCommand.split(separator: " ").map(String.init) + requestOptions, environment: environment)
                .waitUntilExit() == 0)

        let pipe = try File.makePipe(named: "openssl")
        let serverCommand = [
            "openssl", "s_server", "-www", "-accept", "127.0.0.1:0", "-key", keyPath, "-cert", certificatePath,
        ]
        process = try Subprocess(serverCommand, environment: environment, standardOutput: pipe.writer)
        output = pipe.reader
        url = "https://" + (try Self.readListenAddress(from: pipe.reader))
        self.directory = directory
    }

    deinit {
        process.sendSignal(SIGKILL)
        process.waitUntilExit()
    }

    private static func readListenAddress(from output: File) throws -> String {
        var text = ""
        while true {
            if let match = text.firstMatch(of: /ACCEPT (\S+)\n/) { return String(match.1) }
            try #require(
                output.waitUntilReadable(timeout: .seconds(120)), "openssl printed no listen address. Output: \(text)")
            text += String(decoding: try output.readAvailableBytes(), as: UTF8.self)
        }
    }
}

@Suite struct TLSTests {
    private let server: TLSServer

    init() throws { server = try TLSServer() }

    @Test func trustedCertificateIsAccepted() async throws {
        let response = try await sendRequest(server.url, trusting: server.certificatePath)
        #expect(response.statusCode == 200)
        #expect(response.body.contains("s_server".utf8))
    }

    @Test func unknownCertificateIsRejected() async throws {
        #expect(try await captureErrorKind { try await sendRequest(server.url) } == .untrustedCertificate)
    }

    @Test func trustingOneCertificateDoesNotTrustAnother() async throws {
        let otherServer = try TLSServer()
        defer { withExtendedLifetime(otherServer) {} }
        #expect(
            try await captureErrorKind { try await sendRequest(server.url, trusting: otherServer.certificatePath) }
                == .untrustedCertificate)
    }

    @Test func trustedCertificateForAnotherHostIsRejected() async throws {
        let mismatchedServer = try TLSServer(subjectAltName: "DNS:elsewhere.example")
        defer { withExtendedLifetime(mismatchedServer) {} }
        #expect(
            try await captureErrorKind {
                try await sendRequest(mismatchedServer.url, trusting: mismatchedServer.certificatePath)
            } == .untrustedCertificate)
    }

    @Test(arguments: ["missing.pem", "key.pem"])
    func invalidCAFileRejectsAllCertificates(fileName: String) async throws {
        #expect(
            try await captureErrorKind { try await sendRequest(server.url, trusting: server.directory[fileName]) }
                == .untrustedCertificate)
    }
}
