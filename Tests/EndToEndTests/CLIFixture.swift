import FakeGitHub
import FoundationEssentials
import Glibc
import Posix
import TestSupport
import Testing

/// Runs the built executable with a temporary home directory and a fake GitHub server.
final class CLIFixture: Sendable {
    /// The captured output of a shell command.
    struct CommandResult {
        let standardOutput: String
        let standardError: String

        /// The non-empty lines of `standardOutput`.
        var lines: [String] { standardOutput.split(separator: "\n").map(String.init) }
    }

    /// SwiftPM builds the executable in the same directory as the test runner.
    static let executablePath: String = File.parentDirectory(of: CommandLine.arguments[0]) + "/ghcache"

    /// The byte of the `-shm` file that SQLite locks during a write transaction in WAL mode.
    private static let walWriteLockOffset = 120

    let github: FakeGitHub
    let home: TemporaryDirectory

    init(_ configure: (inout FakeOptions) -> Void = { _ in }) throws {
        github = try FakeGitHub(configure)
        home = try TemporaryDirectory()
    }

    deinit { github.stop() }

    var cachePath: String { home["cache.db"] }

    /// Whether another process has an open write transaction on the cache.
    var isCacheWriteLocked: Bool { FileLock.isHeld(path: cachePath + "-shm", byteOffset: Self.walWriteLockOffset) }

    /// Starts a process with the fixture's environment, which `environment` overrides.
    func spawn(
        _ arguments: [String], environment: [String: String] = [:], input: File? = nil, output: File? = nil,
        errors: File? = nil
    ) throws -> Subprocess {
        let defaultEnvironment = [
            "HOME": home.path, "LANG": "C.UTF-8", "GH_PATH": "/nonexistent", "GHCACHE_DB": cachePath,
            "GHCACHE_API_URL": github.url, "GHCACHE_TOKEN": "secret-token",
            "PATH": File.parentDirectory(of: Self.executablePath) + ":/usr/bin:/bin",
        ]
        return try Subprocess(
            arguments, environment: defaultEnvironment.merging(environment) { $1 }, standardInput: input,
            standardOutput: output,
            standardError: errors)
    }

    /// Runs the bash `command` in the home directory, and records a failure unless it exits with `expectedStatus`.
    @discardableResult
    func run(_ command: String, expectedStatus: Int32 = 0, sourceLocation: SourceLocation = #_sourceLocation) throws
        -> CommandResult
    {
        let captureDirectory = try TemporaryDirectory()
        let files = try ["stdout", "stderr"].map { try File(path: captureDirectory[$0], flags: O_WRONLY | O_CREAT) }
        let status = try spawn(["/bin/bash", "-c", "cd; " + command], output: files[0], errors: files[1])
            .waitUntilExit()
        let result = CommandResult(
            standardOutput: try captureDirectory.readText(of: "stdout"),
            standardError: try captureDirectory.readText(of: "stderr"))
        #expect(status == expectedStatus, "\(command): \(result.standardError)", sourceLocation: sourceLocation)
        return result
    }

    /// Returns the member at `index` of `list` on the fake server.
    func findMember(at index: Int, of list: FakeList) throws -> (id: Int, login: String) {
        let account = try #require(
            github.serverState.findAccount(id: github.serverState.listMemberIDs(of: list)[index]))
        return (account.id, account.login)
    }
}

extension File {
    /// Reads until `text` appears, and returns everything that was read. Fails at end of file or after a timeout.
    @discardableResult
    func read(until text: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
        var bytes: [UInt8] = []
        while !bytes.contains(text.utf8) {
            try #require(
                waitUntilReadable(timeout: .seconds(120)),
                "Timed out waiting for '\(text)' in: \(String(decoding: bytes, as: UTF8.self))",
                sourceLocation: sourceLocation)
            let chunk = try readAvailableBytes()
            try #require(!chunk.isEmpty, sourceLocation: sourceLocation)
            bytes += chunk
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
