/// The reason that one request failed. Other requests may still succeed.
package enum RequestFailure: Error, Hashable, Codable, Sendable {
    /// GitHub returned an error that a retry would not change.
    case errorResponse(statusCode: Int, message: String)
    /// The error response is not in GitHub's format, such as a proxy's page, so it proves nothing about the resource.
    case nonGitHubResponse(statusCode: Int)
    case needsSingleSignOn(url: String?)
    /// GitHub has blocked the repository for all users. `reason` is GitHub's keyword, such as `dmca` or `tos`.
    case repositoryBlocked(statusCode: Int, reason: String?)
    /// The response redirects to another host, to which the token must not be sent.
    case crossHostRedirect
    /// Every attempt failed. The associated value describes the last attempt.
    case retriesExhausted(TransientFailure)

    /// Whether a retry would fail in the same way.
    package var isPermanent: Bool {
        if case .retriesExhausted = self { false } else { true }
    }

    /// The status code of an error that GitHub itself returned.
    package var statusCode: Int? {
        if case .errorResponse(let statusCode, _) = self { statusCode } else { nil }
    }

    /// Whether the token may lack access, which GitHub reports as either 403 or 404.
    package var isAccessDenied: Bool { statusCode == 403 || statusCode == 404 }

    package var isRepositoryBlocked: Bool {
        if case .repositoryBlocked = self { true } else { false }
    }

    /// Whether the list has more pages than GitHub serves.
    package var isPaginationLimit: Bool {
        guard case .errorResponse(422, let message) = self else { return false }
        return message.contains("pagination is limited") || message.contains("Only the first")
    }

    private enum CodingKeys: String, CodingKey {
        case errorResponse = "errorResponse"
        case nonGitHubResponse = "nonGitHubResponse"
        case needsSingleSignOn = "needsSingleSignOn"
        case repositoryBlocked = "repositoryBlocked"
        case crossHostRedirect = "crossHostRedirect"
        case retriesExhausted = "retriesExhausted"
    }

    private enum ErrorResponseCodingKeys: String, CodingKey {
        case statusCode = "status"
        case message = "message"
    }

    private enum NonGitHubResponseCodingKeys: String, CodingKey {
        case statusCode = "status"
    }

    private enum NeedsSingleSignOnCodingKeys: String, CodingKey {
        case url = "url"
    }

    private enum RepositoryBlockedCodingKeys: String, CodingKey {
        case statusCode = "status"
        case reason = "reason"
    }

    private enum RetriesExhaustedCodingKeys: String, CodingKey {
        case _0 = "cause"
    }
}
