import Concurrency
import Glibc
import Model
import Posix
import Text

/// Finds the token for an endpoint in the environment, in a systemd credential or in the output of a command.
@SyncActor package final class TokenProvider {
    /// The environment variables that hold a token or a command that prints one.
    package nonisolated static let variableNames: [String] = [
        "GHCACHE_TOKEN", commandVariable, "GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN",
    ]
    package nonisolated static let commandVariable: String = "GHCACHE_TOKEN_COMMAND"
    package nonisolated static let gitHubCLIOrigin: String = "gh auth token"
    /// The lowercase text with which versions of gh report that they have no token for a host.
    private static let loggedOutMessages = ["no oauth token", "not logged in", "to get started with github cli"]

    private let endpoint: Endpoint
    private let environment: [String: String]
    private let runner: TokenCommandRunner

    /// `commandTimeout` defaults to the time that gh can need to refresh a token.
    package nonisolated init(endpoint: Endpoint, environment: [String: String], commandTimeout: Duration = .minutes(3))
    {
        self.endpoint = endpoint
        self.environment = environment
        runner = TokenCommandRunner(timeout: commandTimeout, secrets: Self.variableNames.compactMap { environment[$0] })
    }

    /// Returns the highest-priority token, or nil if none is configured. Every call runs the command again.
    /// - Throws: `StopReason.tokenCommandFailed`.
    package func findCredential() async throws -> Credential? {
        if let credential = readVariable("GHCACHE_TOKEN") { return credential }
        if let command = environment[Self.commandVariable]?.trimmed.nonEmpty { return try await runCommand(command) }
        if let credential = readSystemdCredential() ?? hostVariableNames.compactMap(readVariable).first {
            return credential
        }
        return try await runGitHubCLI()
    }

    /// The variables of gh that apply to the endpoint. In Actions, `GITHUB_TOKEN` applies to the server that issued it,
    /// and to no other.
    private var hostVariableNames: [String] {
        let names = endpoint.tokenVariableNames
        guard let actionsURL = Endpoint.findActionsAPIURL(in: environment) else { return names }
        // A URL that does not parse is not the endpoint's.
        if (try? Endpoint(parsing: actionsURL)) == endpoint { return (names + ["GH_TOKEN", "GITHUB_TOKEN"]).uniqued }
        // Workflows commonly copy the Actions token to `GH_TOKEN`, so only a token of another kind is used.
        return names.filter { name in
            name != "GITHUB_TOKEN" && (name != "GH_TOKEN" || readVariable(name)?.kind != .installation)
        }
    }

    private func readVariable(_ name: String) -> Credential? { Credential(environment[name], origin: name) }

    private func readSystemdCredential() -> Credential? {
        // The systemd credential is optional, so a missing or unreadable file means no token.
        let bytes = environment["CREDENTIALS_DIRECTORY"].flatMap {
            try? File(path: $0 + "/token").readToEnd(maxByteCount: 1 << 16)
        }
        return Credential(bytes.map { String(decoding: $0, as: UTF8.self) }, origin: "the systemd credential 'token'")
    }

    private func runCommand(_ command: String) async throws -> Credential {
        var commandEnvironment = environment
        commandEnvironment["GHCACHE_API_URL"] = endpoint.rootURLString
        let tokenCommand = TokenCommand(
            origin: Self.commandVariable, arguments: ["/bin/sh", "-c", command], environment: commandEnvironment,
            isKillable: true)
        return try await runner.fetchCredential(from: tokenCommand)
    }

    /// Returns nil if gh is not installed or is not logged in to the host.
    private func runGitHubCLI() async throws -> Credential? {
        let explicitPath = environment["GH_PATH"]?.nonEmpty
        // Some versions of gh print the value of a token variable for any host.
        let command = TokenCommand(
            origin: Self.gitHubCLIOrigin,
            arguments: [explicitPath ?? "gh", "auth", "token", "--hostname", endpoint.host],
            environment: environment.filter { !Self.variableNames.contains($0.key) }, isKillable: false)
        // A `PATH` search that finds nothing fails with `EACCES` if one of the directories is inaccessible.
        let notInstalledCodes = [ENOENT, ENOTDIR] + (explicitPath == nil ? [EACCES] : [])
        do {
            return try await runner.fetchCredential(from: command)
        } catch StopReason.tokenCommandFailed(let failure) {
            let isMissing = notInstalledCodes.contains {
                failure.cause == .launchFailed(reason: SystemError("gh", code: $0).reason)
            }
            let errorText = failure.errorLines.joined(separator: " ").lowercased()
            if isMissing || Self.loggedOutMessages.contains(where: { errorText.contains($0) }) { return nil }
            throw StopReason.tokenCommandFailed(failure)
        }
    }
}
