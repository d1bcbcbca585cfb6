import GitHub
import HTTP
import Model

/// The configuration of a sync.
package struct SyncSettings: Sendable {
    package var endpoint: Endpoint
    package var httpConfiguration: HTTPClient.Configuration
    package var credential: Credential?
    /// If set, it supplies `credential` before the first pass, after each wait and after a 401 response.
    package var tokenProvider: TokenProvider?
    /// Whether the user explicitly chose to sync without a token.
    package var isAnonymous: Bool = false
    package var retriesRejectedToken: Bool = false
    package var usesGraphQL: Bool = true
    package var fetchesAvatars: Bool = true
    /// Whether to apply the removals and list retirements that the reconciler cannot confirm (`--accept-departures`).
    package var acceptsDepartures: Bool = false
    /// Profiles and avatars that were checked within this duration are skipped.
    package var maxAge: Duration = .zero
    /// If set, it replaces `maxAge` when there is no token.
    package var anonymousMaxAge: Duration?

    package init(endpoint: Endpoint, httpConfiguration: HTTPClient.Configuration, credential: Credential?) {
        self.endpoint = endpoint
        self.httpConfiguration = httpConfiguration
        self.credential = credential
    }

    var effectiveMaxAge: Duration { credential == nil ? anonymousMaxAge ?? maxAge : maxAge }

    var canUseGraphQL: Bool { usesGraphQL && credential != nil }
}
