/// The properties of a token that determine what it can see. Rotating a token does not change its `key`.
package struct CredentialIdentity: Hashable, Codable, Sendable {
    /// The account that a token acts for.
    package enum Viewer: Hashable, Codable, Sendable {
        case user(id: Int)
        /// An installation token has no user. Only its visibility of each organization distinguishes it.
        case installation
        /// GitHub did not identify the user, so the token is equivalent to no other.
        case unknown

        private enum CodingKeys: String, CodingKey {
            case user = "user"
            case installation = "installation"
            case unknown = "unknown"
        }

        private enum UserCodingKeys: String, CodingKey {
            case id = "id"
        }
    }

    /// The digest of the token that the other properties were fetched for.
    package var tokenDigest: String
    package var viewer: Viewer
    /// The sorted OAuth scopes. Nil for a token with fine-grained permissions, which GitHub does not report.
    package var scopes: [String]?

    package init(tokenDigest: String, viewer: Viewer, scopes: [String]? = nil) {
        self.tokenDigest = tokenDigest
        self.viewer = viewer
        self.scopes = scopes
    }

    /// The value that is stored with the data that the token fetched. The format must not change.
    package var key: String {
        switch viewer {
        case .user(let id): "user:\(id)" + (scopes.map { " scopes:" + $0.joined(separator: ",") } ?? "")
        case .installation: "installation"
        case .unknown: tokenDigest
        }
    }

    /// Whether all tokens with the same `key` have the same permissions.
    package var determinesPermissions: Bool { scopes?.isEmpty == false }

    private enum CodingKeys: String, CodingKey {
        case tokenDigest = "tokenDigest"
        case viewer = "viewer"
        case scopes = "scopes"
    }
}
