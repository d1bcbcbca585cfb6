import GitHub
import Messages
import Model

extension SyncPreconditionError {
    func makeDiagnostic(isService: Bool) -> Diagnostic {
        switch self {
        case .serverMismatch(let cachedHost, let requestedHost):
            Diagnostic(
                "Cannot sync from \(requestedHost): this cache was synced from \(cachedHost ?? "another server").",
                "Use a separate cache for each server, selected with --db.")
        case .tokenNoLongerAvailable:
            Diagnostic(
                "This cache was last synced with a token, but no token was found.",
                makeTokenAdvice(isService: isService),
                "To sync without a token, \(makeFlagAdvice("--anonymous", variable: "GHCACHE_ANONYMOUS", isService: isService)).",
                exitStatus: ExitStatus.authenticationError)
        case .tokenRequired(let source):
            Diagnostic(
                "Source \(source.name) requires a token.", makeTokenAdvice(isService: isService),
                exitStatus: ExitStatus.authenticationError)
        case .tokenMalformed(let origin):
            Diagnostic(
                "Invalid token in \(origin): it contains whitespace or other invalid characters.",
                makeTokenAdvice(isService: isService),
                exitStatus: ExitStatus.authenticationError)
        case .tokenOverPlainHTTP(let host):
            Diagnostic(
                "Refusing to send a token to \(host) over plain HTTP.", "Use an https:// URL, or add --anonymous.",
                exitStatus: ExitStatus.usageError)
        case .daemonRunning:
            Diagnostic(
                "A daemon is already running on this cache.",
                "Stop it first, or run 'ghcache status' to see its next sync time.")
        }
    }
}

extension StopReason {
    func makeDiagnostic(isService: Bool) -> Diagnostic {
        let retryAdvice = "Progress is saved. Sync again after that time, or add --wait."
        return switch self {
        case .quotaExhausted(let resource, let until):
            Diagnostic(
                "GitHub's \(resource.displayName) rate limit is exceeded until \(until.formatLocalTime("%H:%M")).",
                retryAdvice,
                exitStatus: ExitStatus.incomplete)
        case .secondaryRateLimit(let until):
            Diagnostic(
                "GitHub's secondary rate limit is exceeded until \(until.formatLocalTime("%H:%M")).", retryAdvice,
                exitStatus: ExitStatus.incomplete)
        case .tokenRejected(let origin):
            Diagnostic(
                "GitHub rejected the token from \(origin).",
                origin == TokenProvider.commandVariable
                    ? "Check that the command prints a valid token for this server."
                    : makeTokenAdvice(isService: isService),
                "The same token is retried after one hour. To retry it now, \(makeFlagAdvice("--retry-token", variable: "GHCACHE_RETRY_TOKEN", isService: isService)).",
                exitStatus: ExitStatus.authenticationError)
        case .tokenCommandFailed(let failure): failure.diagnostic
        case .credentialChanged(let origin):
            Diagnostic(
                "The tokens from \(origin) keep changing their user, scopes or permissions during the sync.",
                "Progress is saved. Make it print tokens of one identity, then sync again.",
                exitStatus: ExitStatus.authenticationError)
        case .unreachable(let host, let failure):
            Diagnostic(
                "Cannot connect to \(host): \(failure.reason).",
                "Check the network and any proxy, then sync again. The cache still works offline.")
        case .untrustedCertificate(let host, let reason):
            Diagnostic(
                "Cannot verify the TLS certificate of \(host): \(reason).",
                "If the server uses a private CA, set SSL_CERT_FILE to the path of the CA certificate.")
        }
    }
}

private func makeTokenAdvice(isService: Bool) -> String {
    isService
        ? "Put a valid token in /etc/credstore/ghcache.token, and restart the service."
        : "Set GHCACHE_TOKEN to a valid token, or run 'gh auth login'."
}

/// The system service is configured with `variable`, and every other sync with `flag`.
private func makeFlagAdvice(_ flag: String, variable: String, isService: Bool) -> String {
    isService ? "set \(variable)=1" : "add \(flag)"
}
