import Model

/// An error that a response parser throws to make `API` retry the request.
enum RetryReason: Error {
    case transientFailure(TransientFailure)
    /// The request was rate-limited. GraphQL reports this with status 200.
    case rateLimited
    /// The response was a 401, which GitHub returns for an expired token and occasionally for a valid one.
    /// `renewalCount` is the value of `Authenticator.renewalCount` when the request was sent.
    case unauthorized(token: String, renewalCount: Int)
}
