/// The reason that a sync can send no further requests for now.
package enum StopReason: Error, Hashable, Codable, Sendable {
    /// The primary rate limit was reached. Only the requests for that resource are affected.
    case quotaExhausted(RateLimitResource, until: Timestamp)
    /// GitHub's secondary rate limit applies until the given time.
    case secondaryRateLimit(until: Timestamp)
    /// `origin` names where the token came from, such as an environment variable.
    case tokenRejected(origin: String)
    case tokenCommandFailed(TokenCommandFailure)
    /// A renewed token has another viewer, other scopes or another visibility than the token that the pass started with.
    case credentialChanged(origin: String)
    case unreachable(host: String, failure: RequestFailure)
    /// `detail` is the TLS library's description of the certificate error.
    case untrustedCertificate(host: String, detail: String)

    /// The time at which the rate limit resets, or nil if waiting does not help.
    package var retryAt: Timestamp? {
        switch self {
        case .quotaExhausted(_, let resetTime), .secondaryRateLimit(let resetTime): resetTime
        default: nil
        }
    }

    private enum CodingKeys: String, CodingKey {
        case quotaExhausted = "quotaExhausted"
        case secondaryRateLimit = "secondaryRateLimit"
        case tokenRejected = "tokenRejected"
        case tokenCommandFailed = "tokenCommandFailed"
        case credentialChanged = "credentialChanged"
        case unreachable = "unreachable"
        case untrustedCertificate = "untrusted"
    }

    private enum QuotaExhaustedCodingKeys: String, CodingKey {
        case _0 = "resource"
        case until = "until"
    }

    private enum SecondaryRateLimitCodingKeys: String, CodingKey {
        case until = "until"
    }

    private enum TokenRejectedCodingKeys: String, CodingKey {
        case origin = "origin"
    }

    private enum TokenCommandFailedCodingKeys: String, CodingKey {
        case _0 = "failure"
    }

    private enum CredentialChangedCodingKeys: String, CodingKey {
        case origin = "origin"
    }

    private enum UnreachableCodingKeys: String, CodingKey {
        case host = "host"
        case failure = "failure"
    }

    private enum UntrustedCertificateCodingKeys: String, CodingKey {
        case host = "host"
        case detail = "detail"
    }
}
