import Text

/// The syntax of GitHub logins.
package enum Login {
    /// Returns whether `text` can be a login.
    /// The check is looser than GitHub's rule for new accounts, because `trailing-`, `under_score` and `x[bot]` all
    /// exist.
    package static func isValid(_ text: some StringProtocol) -> Bool {
        let name = text.hasSuffix("[bot]") ? text.dropLast(5) : text[...]
        return (1...100).contains(name.utf8.count) && name.utf8.allSatisfy(isLoginByte)
    }

    package static func isLoginByte(_ byte: UInt8) -> Bool {
        switch Unicode.Scalar(byte) {
        case "a"..."z", "A"..."Z", "0"..."9", "-", "_": true
        default: false
        }
    }

    /// Returns the login in `text`, which may be `@mona`, a login with surrounding whitespace, or a profile URL.
    package static func parse(_ text: String) throws(SourceError) -> String {
        guard let source = try? Source(parsing: text), source.kind == .user else {
            throw .invalidLogin(text)
        }
        return source.target
    }
}
