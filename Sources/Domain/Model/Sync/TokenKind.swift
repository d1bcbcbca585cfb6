/// The type of a GitHub token, which its prefix determines.
package enum TokenKind: CaseIterable, Sendable {
    case classic, fineGrained, oauth
    /// A GitHub App's token that acts for a user.
    case appUser
    /// A GitHub App's installation token or the Actions token. It has no user.
    case installation
    /// The token has no known prefix, as on an older Enterprise Server.
    case unknown

    package init(ofToken token: String) {
        self = Self.allCases.first { $0.prefix.map(token.hasPrefix) ?? false } ?? .unknown
    }

    package var prefix: String? {
        switch self {
        case .classic: "ghp_"
        case .fineGrained: "github_pat_"
        case .oauth: "gho_"
        case .appUser: "ghu_"
        case .installation: "ghs_"
        case .unknown: nil
        }
    }
}
