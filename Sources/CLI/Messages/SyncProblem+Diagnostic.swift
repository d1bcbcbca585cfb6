import Messages
import Model
import Text

extension SyncProblem {
    /// Returns at least one diagnostic, the most important first and that of `errorDetail` last.
    /// With `isService`, the next steps refer to the system service's settings instead of the command line.
    func makeDiagnostics(isService: Bool = Diagnostic.isSystemService) -> [Diagnostic] {
        let syncDiagnostic = stopReason?.makeDiagnostic(isService: isService) ?? itemFailures?.diagnostic
        let diagnostics = [
            preconditionError?.makeDiagnostic(isService: isService), syncDiagnostic, hookFailure?.diagnostic,
            errorDetail.map { Diagnostic($0) },
        ].compactMap(\.self)
        return diagnostics.isEmpty ? [Diagnostic("The last sync failed.", "Sync again to see the cause.")] : diagnostics
    }

    /// Joins `diagnostics` and the list failures. The advice to retry is omitted, because the daemon retries.
    func makeDaemonMessage(from diagnostics: [Diagnostic]) -> String {
        let sentences = diagnostics.map { $0.exitStatus == ExitStatus.incomplete ? $0.cause : $0.oneLineText }
        let listLines = itemFailures?.lists.messageLines ?? []
        return (sentences + listLines.sorted()).joined(separator: " ")
    }
}

extension ItemFailures {
    fileprivate var diagnostic: Diagnostic {
        let counts = [(lists.count, "source"), (profileCount, "profile"), (avatarCount, "avatar")].filter { $0.0 > 0 }
        var cause = counts.map { $0.pluralized($1) }.joinedAsList("and") + " failed"
        if let firstAccountID, let firstRequestFailure {
            cause += " (account \(firstAccountID): \(firstRequestFailure.reason))"
        }
        let needsToken = lists.contains { $0.problem == .needsToken }
        return Diagnostic(
            cause + ".", "All other data is saved. The next sync retries every source that is still tracked.",
            exitStatus: needsToken ? ExitStatus.authenticationError : ExitStatus.incomplete)
    }
}

extension [ListFailure] {
    /// One line for each distinct problem, starting with the sources that are no longer tracked.
    var messageLines: [String] {
        func makeLines(wasUntracked: Bool) -> [String] {
            ListProblem.makeMessageLines(
                for: filter { $0.wasUntracked == wasUntracked }.map { ($0.source, $0.parentPattern, $0.problem) })
        }
        return makeLines(wasUntracked: true).map { $0 + " The source is not tracked." } + makeLines(wasUntracked: false)
    }
}

extension RequestFailure {
    /// A clause that describes the failure.
    var reason: String {
        switch self {
        case .errorResponse(let statusCode, let message): "GitHub returned HTTP \(statusCode): \(message)"
        case .nonGitHubResponse(407): "the proxy requires authentication (HTTP 407)"
        case .nonGitHubResponse(let statusCode): "a server other than GitHub's API returned HTTP \(statusCode)"
        case .needsSingleSignOn: "the token is not authorized for single sign-on"
        case .repositoryBlocked(let statusCode, let reason):
            "GitHub has blocked access to the repository (HTTP \(statusCode)\(reason.map { ", reason: " + $0 } ?? ""))"
        case .crossHostRedirect: "the response redirects to another host, which is not allowed"
        case .retriesExhausted(.serverError(let statusCode)): "GitHub returned HTTP \(statusCode)"
        case .retriesExhausted(.malformedResponse): "the response is malformed"
        case .retriesExhausted(.mismatchedResponse): "the response does not match the requested resource"
        case .retriesExhausted(.tooManyAttempts): "too many redirects or rate-limit responses"
        case .retriesExhausted(.avatarHostError(let statusCode)): "the avatar host returned HTTP \(statusCode)"
        case .retriesExhausted(.other(let detail)): detail
        }
    }
}
