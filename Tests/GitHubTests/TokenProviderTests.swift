import Concurrency
import Glibc
import HTTP
import Model
import Posix
import TestSupport
import Testing

@testable import GitHub

@SyncActor @Suite struct TokenProviderTests {
    private let directory: TemporaryDirectory

    init() throws { directory = try TemporaryDirectory() }

    private func makeProvider(
        _ variables: [String: String], host: String = "github.com", timeout: Duration = .minutes(3)
    )
        throws -> TokenProvider
    {
        let defaults = ["GH_PATH": directory["gh"], "PATH": "/usr/bin:/bin", "HOME": directory.path]
        return TokenProvider(
            endpoint: try Endpoint(parsing: host), environment: defaults.merging(variables) { $1 },
            commandTimeout: timeout)
    }

    private func installGitHubCLI(_ script: String) throws {
        try directory.write("#!/bin/sh\ncd; \(script)\n".utf8, to: "gh")
        chmod(directory["gh"], 0o755)
    }

    private func findFailure(of provider: TokenProvider) async -> TokenCommandFailure? {
        let error = await #expect(throws: StopReason.self) { try await provider.findCredential() }
        return if case .tokenCommandFailed(let failure) = error { failure } else { nil }
    }

    @Test(
        arguments: [
            ("github.com", ["GITHUB_TOKEN": "b", "GH_TOKEN": "a"], "GH_TOKEN"),
            ("git.example", ["GITHUB_TOKEN": "b", "GH_TOKEN": "a"], nil),
            ("git.example", ["GH_ENTERPRISE_TOKEN": "c", "GHCACHE_TOKEN": " "], "GH_ENTERPRISE_TOKEN"),
            ("git.example", ["GHCACHE_TOKEN": "a", "GHCACHE_TOKEN_COMMAND": "exit 1"], "GHCACHE_TOKEN"),
            ("github.com", ["GH_TOKEN": "a", "GHCACHE_TOKEN_COMMAND": "echo b"], "GHCACHE_TOKEN_COMMAND"),
        ] as [(String, [String: String], String?)])
    func tokenOriginDependsOnPrecedenceAndHost(host: String, variables: [String: String], origin: String?) async throws
    {
        #expect(try await makeProvider(variables, host: host).findCredential()?.origin == origin)
    }

    @Test(
        arguments: [
            ("git.example", "https://git.example/api/v3", "GH_TOKEN"),
            ("github.com", "https://git.example/api/v3", nil),
            ("github.com", "https://api.acme.ghe.com", nil), ("acme.ghe.com", "https://api.github.com", nil),
            ("github.com", "https://api.github.com", "GH_TOKEN"),
        ] as [(String, String, String?)])
    func actionsTokenIsUsedOnlyForItsIssuer(host: String, actionsURL: String, origin: String?) async throws {
        let variables = [
            "GITHUB_ACTIONS": "true", "GITHUB_API_URL": actionsURL, "GITHUB_TOKEN": "ghs_1", "GH_TOKEN": "ghs_1",
        ]
        #expect(try await makeProvider(variables, host: host).findCredential()?.origin == origin)
    }

    @Test func systemdCredentialIsTrimmedAndHiddenFromDescription() async throws {
        try directory.write("\u{FEFF}secret\r\n".utf8, to: "token")
        let credential = try await makeProvider(["CREDENTIALS_DIRECTORY": directory.path, "GH_TOKEN": "a"])
            .findCredential()
        #expect(credential?.token == "secret")
        #expect(!"\(credential.debugDescription)".contains("secret"))
    }

    @Test(arguments: [
        ("echo token; exit 3", TokenCommandFailure.Cause.exited(status: 3)), ("true", .invalidOutput),
        ("echo one; echo two", .invalidOutput), ("yes", .invalidOutput),
    ])
    func commandWithoutOneTokenFails(command: String, cause: TokenCommandFailure.Cause) async throws {
        #expect(try await findFailure(of: makeProvider(["GHCACHE_TOKEN_COMMAND": command]))?.cause == cause)
    }

    @Test func timeoutAppliesAfterTheFirstByteOfOutput() async throws {
        let provider = try makeProvider(["GHCACHE_TOKEN_COMMAND": "printf a; sleep 1000"], timeout: .milliseconds(200))
        #expect(await findFailure(of: provider)?.cause == .timedOut)
    }

    @Test(arguments: [
        "echo opaque-value; echo 'got opaque-value here' >&2", "echo 'got ghs_abcDEF123 here' >&2",
        "echo 'got eyJhbGc.eyJpc3M.c2ln here' >&2", "echo \"got $GH_TOKEN here\" >&2",
        "echo 'got \(String(repeating: "a1", count: 20)) here' >&2",
    ])
    func tokensAreRedactedFromStandardError(command: String) async throws {
        let provider = try makeProvider(["GHCACHE_TOKEN_COMMAND": command + "; exit 1", "GH_TOKEN": "from-variable"])
        #expect(await findFailure(of: provider)?.errorLines == ["got [redacted] here"])
    }

    @Test func earlierTokenIsRedactedFromStandardError() async throws {
        let command =
            "cd; if [ -e issued ]; then echo 'opaque-value expired' >&2; exit 1; fi; : >issued; echo opaque-value"
        let provider = try makeProvider(["GHCACHE_TOKEN_COMMAND": command])
        _ = try await provider.findCredential()
        #expect(await findFailure(of: provider)?.errorLines == ["[redacted] expired"])
    }

    @Test(arguments: ["no oauth token found for github.com", "You are not logged into any GitHub hosts."])
    func loggedOutGitHubCLIMeansNoToken(message: String) async throws {
        try installGitHubCLI("echo '\(message)' >&2; exit 1")
        #expect(try await makeProvider([:]).findCredential() == nil)
    }

    @Test func otherGitHubCLIFailureIsAnError() async throws {
        try installGitHubCLI("echo 'the login has expired; run gh auth login' >&2; exit 1")
        #expect(
            try await findFailure(of: makeProvider([:]))?.errorLines == ["the login has expired; run gh auth login"])
    }

    @Test func gitHubCLISurvivesTimeoutsAndIsStartedOnce() async throws {
        mkfifo(directory["gate"], 0o600)
        mkfifo(directory["done"], 0o600)
        try installGitHubCLI("echo run >>runs; read line <gate; echo token; echo finished >done")
        let gate = try File(path: directory["gate"], flags: O_RDWR)
        let done = try File(path: directory["done"], flags: O_RDWR)
        let provider = try makeProvider([:], timeout: .zero)
        for _ in 0..<2 { #expect(await findFailure(of: provider)?.cause == .timedOut) }
        try gate.write("go\n")
        #expect(done.waitUntilReadable(timeout: .seconds(120)))
        #expect(try directory.readText(of: "runs") == "run\n")
    }
}

@Test(arguments: [
    ("ghp_a", TokenKind.classic), ("github_pat_a", .fineGrained), ("gho_a", .oauth), ("ghu_a", .appUser),
    ("ghs_a", .installation), ("0a1b", .unknown),
])
func tokenKindFollowsThePrefix(token: String, kind: TokenKind) {
    #expect(Credential(token, origin: "the test")?.kind == kind)
}

@Test(arguments: [
    ("2025-02-04 16:42:10 UTC", "2025-02-04T16:42:10Z"), ("2025-02-04 16:42:10 -0830", "2025-02-05T01:12:10Z"),
    ("2025-02-04 16:42:10 +0100", "2025-02-04T15:42:10Z"), ("never", ""),
])
func tokenExpiryHeaderIsParsed(header: String, expected: String) {
    let response = Response(headers: ["github-authentication-token-expiration": header])
    #expect(response.tokenExpiry == Timestamp(iso8601: expected))
}
