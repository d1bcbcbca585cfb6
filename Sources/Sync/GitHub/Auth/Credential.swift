import Model
import Text

/// A GitHub token and its origin. `description` is the origin, so that interpolation cannot leak the token.
package struct Credential: Sendable, CustomStringConvertible {
    let token: String
    /// Where the token was read from, such as the name of an environment variable.
    package let origin: String
    /// Whether the token came from a command, which is run again to renew it.
    package let isRenewable: Bool

    /// Returns nil if `text` is nil or blank.
    package init?(_ text: String?, origin: String, isRenewable: Bool = false) {
        guard let token = text?.trimmed.nonEmpty else { return nil }
        self.token = token
        self.origin = origin
        self.isRenewable = isRenewable
    }

    package var description: String { origin }

    package var kind: TokenKind { TokenKind(ofToken: token) }

    /// Whether the token belongs to a GitHub App or an Actions workflow rather than a user.
    var isInstallationToken: Bool { kind == .installation }

    /// Returns whether `text` contains the token.
    package func appears(in text: String) -> Bool { text.contains(token) }

    /// Whether the token is printable ASCII without spaces, and so valid in an HTTP header.
    package var isWellFormed: Bool { token.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } }

    /// A 32-bit FNV-1a hash that distinguishes tokens and is too short to recover the token from.
    package var digest: String {
        String(token.utf8.reduce(UInt32(2_166_136_261)) { ($0 ^ UInt32($1)) &* 16_777_619 }, radix: 16)
    }
}
