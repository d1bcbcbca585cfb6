/// The errors of one sync or daemon pass, which are stored for the `status` command.
/// If every property is nil, the stored value was not recognized.
package struct SyncProblem: Hashable, Codable, Sendable {
    package var preconditionError: SyncPreconditionError?
    package var stopReason: StopReason?
    package var itemFailures: ItemFailures?
    package var hookFailure: HookFailure?
    /// For any other error, the description that SQLite, libcurl or the operating system gave.
    package var errorDetail: String?

    package init(stopReason: StopReason? = nil) { self.stopReason = stopReason }

    private enum CodingKeys: String, CodingKey {
        case preconditionError = "refusal"
        case stopReason = "stopReason"
        case itemFailures = "itemFailures"
        case hookFailure = "hookFailure"
        case errorDetail = "errorDetail"
    }
}
