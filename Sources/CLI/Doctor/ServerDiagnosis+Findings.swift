import Messages
import Model
import Text

extension ServerDiagnosis {

    /// Returns the findings about the connection and the token. `isTokenExpected` is true if a sync would refuse to
    /// run without a token.
    func makeConnectionFindings(apiURL: String, isTokenExpected: Bool, at now: Timestamp) -> [Finding] {
        let findings = [makeOutcomeFinding(apiURL: apiURL), makeTokenFinding(isTokenExpected: isTokenExpected)]
        guard hasReceivedResponse else { return findings.compactMap(\.self) }
        let tokenFindings = token.map { [$0.scopeFinding, $0.makeExpiryFinding(at: now), singleSignOnFinding] } ?? []
        return findings.compactMap(\.self) + tokenFindings + [rateLimitFinding, clockFinding]
    }

    /// Returns the error that ended the diagnosis, or that the server responds.
    private func makeOutcomeFinding(apiURL: String) -> Finding {
        guard let error else { return Finding("api", .ok, "\(apiURL) responds.") }
        if let failure = error as? RequestFailure {
            return Finding("api", .error, "\(apiURL) does not list accounts: \(failure.shareableReason).")
        }
        // The command's standard error can contain secrets that ghcache cannot recognize.
        if case .tokenCommandFailed(let failure) = error as? StopReason {
            return Finding("token", .error, "\(failure.origin) failed. To see its output, run: ghcache sync")
        }
        let diagnostic = Diagnostic(for: error)
        guard (error as? StopReason)?.retryAt != nil else { return Finding("api", .error, diagnostic.oneLineText) }
        return Finding("api", .warning, diagnostic.cause + " Run this command again after that time.")
    }

    /// Returns nil if an error prevented the search for a token.
    private func makeTokenFinding(isTokenExpected: Bool) -> Finding? {
        if let token {
            let isRejected = (error as? StopReason) == .tokenRejected(origin: token.origin)
            let message = "\(token.kind.displayName), from \(token.origin)." + (isRejected ? " GitHub rejects it." : "")
            return Finding("token", isRejected ? .error : .ok, message)
        }
        if case .tokenCommandFailed? = error as? StopReason { return nil }
        guard !isTokenExpected else {
            return Finding(
                "token", .error,
                SyncPreconditionError.tokenNoLongerAvailable.makeDiagnostic(isService: false).oneLineText)
        }
        return Finding(
            "token", .warning, "No token is used, so GitHub allows 60 requests per hour and returns only public data.")
    }

    private var singleSignOnFinding: Finding {
        let blockedOwners = sources.filter { if case .needsSingleSignOn = $0.failure { true } else { false } }.map(
            \.source.owner)
        guard !blockedOwners.isEmpty else {
            let message =
                sources.isEmpty ? "No tracked source was requested." : "No tracked source requires an authorization."
            return Finding("single-sign-on", .ok, message)
        }
        return Finding(
            "single-sign-on", .error,
            "The token is not authorized for \(blockedOwners.uniqued.joinedAsList("and")). To get the authorization URL, run: ghcache sync"
        )
    }

    private var rateLimitFinding: Finding {
        let quotaTexts = RateLimitResource.allCases.compactMap { resource in
            quotas[resource].map {
                "\(resource.displayName) \($0.remaining.withThousandsSeparators) of \($0.limit.withThousandsSeparators)"
            }
        }
        let message =
            quotaTexts.isEmpty
            ? "The server reports no rate limit." : "Remaining: \(quotaTexts.joined(separator: "; "))."
        return Finding("rate-limit", .ok, message)
    }

    private var clockFinding: Finding {
        guard let clockOffset else { return Finding("clock", .warning, "The server sends no Date header.") }
        guard !clockOffset.isWithinClockTolerance else {
            return Finding("clock", .ok, "The local clock agrees with the server's.")
        }
        let direction = clockOffset > .zero ? "behind" : "ahead of"
        return Finding(
            "clock", .warning,
            "The local clock is \(clockOffset.absoluteValue.humanReadable) \(direction) the server's. Enable time synchronization."
        )
    }
}

extension ServerDiagnosis.Token {
    /// The scopes that include `read:org`.
    private static let organizationScopes: Set = ["read:org", "write:org", "admin:org"]

    fileprivate var scopeFinding: Finding {
        guard let scopes, !scopes.isEmpty || [.classic, .oauth, .unknown].contains(kind) else {
            return Finding("token-scopes", .ok, "GitHub does not report the permissions of this kind of token.")
        }
        let scopeText = "Scopes: \(scopes.joined(separator: ", ").nonEmpty ?? "none")."
        guard Self.organizationScopes.isDisjoint(with: scopes) else { return Finding("token-scopes", .ok, scopeText) }
        return Finding("token-scopes", .warning, scopeText + " Private members and teams need read:org.")
    }

    fileprivate func makeExpiryFinding(at now: Timestamp) -> Finding {
        guard let expiresAt else { return Finding("token-expiry", .ok, "GitHub reports no expiry.") }
        let expiryText = "Expires in \((expiresAt - now).humanReadable)."
        if isRenewable { return Finding("token-expiry", .ok, expiryText + " ghcache renews it with \(origin).") }
        guard TokenExpiry.needsWarning(expiresAt: expiresAt, at: now) else {
            return Finding("token-expiry", .ok, expiryText)
        }
        return Finding("token-expiry", .warning, expiryText + " Replace it, or set GHCACHE_TOKEN_COMMAND.")
    }
}

extension TokenKind {
    fileprivate var displayName: String {
        switch self {
        case .classic: "A classic personal access token"
        case .fineGrained: "A fine-grained personal access token"
        case .oauth: "An OAuth token"
        case .appUser: "A GitHub App's user token"
        case .installation: "A GitHub App's installation token or the Actions token"
        case .unknown: "A token of an unknown kind"
        }
    }
}

extension RequestFailure {
    /// Like `reason`, but without the server's own message, which can name an account, a repository or an IP address.
    var shareableReason: String {
        if let statusCode {
            return statusCode == 200 ? "GraphQL rejected the query" : "GitHub returned HTTP \(statusCode)"
        }
        if case .retriesExhausted(.other) = self { return "the request failed or timed out" }
        return reason
    }
}
