/// The reason that the `--on-change` command failed to process the latest changes.
package enum HookFailure: Error, Hashable, Codable, Sendable {
    case exited(status: Int32)
    case timedOut
    case launchFailed(reason: String)
    /// The stored failure is not one that this version recognizes.
    case unspecified

    private enum CodingKeys: String, CodingKey {
        case exited = "exited"
        case timedOut = "timedOut"
        case launchFailed = "notStarted"
        case unspecified = "unspecified"
    }

    private enum ExitedCodingKeys: String, CodingKey {
        case status = "status"
    }

    private enum LaunchFailedCodingKeys: String, CodingKey {
        case reason = "reason"
    }
}
