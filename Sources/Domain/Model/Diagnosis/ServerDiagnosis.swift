/// What a server reported about a token, the tracked sources and the undocumented assumptions.
package struct ServerDiagnosis: Sendable {
    /// The properties of a token, without the token itself.
    package struct Token: Sendable {
        package var origin: String
        package var kind: TokenKind
        package var isRenewable: Bool
        /// The OAuth scopes, or nil if GitHub reported none.
        package var scopes: [String]?
        package var expiresAt: Timestamp?

        package init(origin: String, kind: TokenKind, isRenewable: Bool) {
            self.origin = origin
            self.kind = kind
            self.isRenewable = isRenewable
        }
    }

    /// The token, or nil if requests are anonymous.
    package var token: Token?
    package var hasReceivedResponse: Bool = false
    /// The server's time minus the local time.
    package var clockOffset: Duration?
    package var quotas: [RateLimitResource: Quota] = [:]
    package var sources: [SourceAccess] = []
    /// The number of tracked sources that were not requested.
    package var skippedSourceCount: Int = 0
    /// An assumption has no outcome if `error` ended the diagnosis before its probe.
    package var outcomes: [Assumption: ProbeOutcome] = [:]
    /// The error that ended the diagnosis early.
    package var error: (any Error)?

    package init() {}
}
