/// The reason that one attempt at a request failed, where another attempt may succeed.
package enum TransientFailure: Hashable, Codable, Sendable {
    case serverError(statusCode: Int)
    case malformedResponse
    /// The response describes a different account, team or repository than the requested one.
    case mismatchedResponse
    /// The request was redirected or rate-limited more often than the retry limit allows.
    case tooManyAttempts
    case avatarHostError(statusCode: Int)
    /// `detail` is the error text of libcurl or of a GraphQL response.
    case other(detail: String)

    private enum CodingKeys: String, CodingKey {
        case serverError = "serverError"
        case malformedResponse = "malformedResponse"
        case mismatchedResponse = "mismatchedResponse"
        case tooManyAttempts = "tooManyAttempts"
        case avatarHostError = "avatarHostError"
        case other = "other"
    }

    private enum ServerErrorCodingKeys: String, CodingKey {
        case statusCode = "status"
    }

    private enum AvatarHostErrorCodingKeys: String, CodingKey {
        case statusCode = "status"
    }

    private enum OtherCodingKeys: String, CodingKey {
        case detail = "detail"
    }
}
