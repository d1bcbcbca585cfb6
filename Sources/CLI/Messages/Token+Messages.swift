import GitHub
import Model

extension TokenCommandFailure {
    var diagnostic: Diagnostic {
        let isGitHubCLI = origin == TokenProvider.gitHubCLIOrigin
        let causeText =
            switch cause {
            case .exited(let status): "exited with status \(status)"
            case .timedOut: "did not finish within 3 minutes"
            case .launchFailed(let reason): "could not be started (\(reason))"
            case .invalidOutput: "did not print exactly one token on standard output"
            }
        let summary = "Cannot get a token: \(isGitHubCLI ? "'\(origin)'" : origin) \(causeText)"
        return Diagnostic(
            errorLines.isEmpty ? summary + "." : "\(summary): \"\(errorLines.joined(separator: " "))\".",
            isGitHubCLI
                ? "Run 'gh auth login', or set GHCACHE_TOKEN. To sync without a token, set GHCACHE_ANONYMOUS=1."
                : "Correct the command. It runs with /bin/sh, without a terminal.",
            exitStatus: ExitStatus.authenticationError)
    }
}

extension TokenExpiry {
    static func makeMessage(origin: String, expiresAt: Timestamp) -> String {
        "The token from \(origin) expires on \(expiresAt.formatLocalTime("%Y-%m-%d at %H:%M")). "
            + "Replace it before then, or set GHCACHE_TOKEN_COMMAND to renew tokens automatically."
    }
}
