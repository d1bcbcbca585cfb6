/// The exit statuses of the process.
enum ExitStatus {
    static let success: Int32 = 0
    static let failure: Int32 = 1
    static let usageError: Int32 = 2
    /// The command saved partial results, or `check` has unverified handles.
    static let incomplete: Int32 = 3
    /// The token was rejected, or a token is required.
    static let authenticationError: Int32 = 4
}
