/// The reason that a sync did not start.
package enum SyncPreconditionError: Error, Hashable, Codable, Sendable {
    /// The cache was synced from a different server than the requested one.
    case serverMismatch(cached: String?, requested: String)
    /// The cache was synced with a token before, but no token is available now.
    case tokenNoLongerAvailable
    /// The source cannot be synced without a token.
    case tokenRequired(Source)
    /// `origin` names where the token came from, such as an environment variable.
    case tokenMalformed(origin: String)
    /// The token would be sent to `host` without TLS.
    case tokenOverPlainHTTP(host: String)
    case daemonRunning

    private enum CodingKeys: String, CodingKey {
        case serverMismatch = "otherServer"
        case tokenNoLongerAvailable = "tokenLost"
        case tokenRequired = "tokenNeeded"
        case tokenMalformed = "tokenMalformed"
        case tokenOverPlainHTTP = "tokenOverPlainHTTP"
        case daemonRunning = "daemonRunning"
    }

    private enum ServerMismatchCodingKeys: String, CodingKey {
        case cached = "cached"
        case requested = "requested"
    }

    private enum TokenRequiredCodingKeys: String, CodingKey {
        case _0 = "source"
    }

    private enum TokenMalformedCodingKeys: String, CodingKey {
        case origin = "origin"
    }

    private enum TokenOverPlainHTTPCodingKeys: String, CodingKey {
        case host = "host"
    }
}
