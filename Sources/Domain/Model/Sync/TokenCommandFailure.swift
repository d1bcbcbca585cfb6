/// The reason that `GHCACHE_TOKEN_COMMAND` or `gh auth token` did not supply a token.
package struct TokenCommandFailure: Hashable, Codable, Sendable {
    package enum Cause: Hashable, Codable, Sendable {
        case exited(status: Int32)
        case timedOut
        case launchFailed(reason: String)
        /// The standard output is empty, is too large, or is not a single word of printable ASCII.
        case invalidOutput

        private enum CodingKeys: String, CodingKey {
            case exited = "exited"
            case timedOut = "timedOut"
            case launchFailed = "launchFailed"
            case invalidOutput = "invalidOutput"
        }

        private enum ExitedCodingKeys: String, CodingKey {
            case status = "status"
        }

        private enum LaunchFailedCodingKeys: String, CodingKey {
            case reason = "reason"
        }
    }

    /// The name of the command, as in `StopReason.tokenRejected`.
    package var origin: String
    package var cause: Cause
    /// The last lines of the command's standard error, with tokens redacted.
    package var errorLines: [String]

    package init(origin: String, cause: Cause, errorLines: [String] = []) {
        self.origin = origin
        self.cause = cause
        self.errorLines = errorLines
    }

    private enum CodingKeys: String, CodingKey {
        case origin = "origin"
        case cause = "cause"
        case errorLines = "errorLines"
    }
}
