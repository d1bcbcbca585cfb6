import Model

/// An occurrence of a handle in a file.
package struct Mention: Hashable, Sendable {
    /// The syntax in which a handle is written.
    package enum Form: Sendable {
        /// A handle with an at sign: `@mona`.
        case atSign
        /// A profile URL: `github.com/mona`.
        case profileURL
        /// A GitHub noreply email address: `1+mona@users.noreply.github.com`.
        case noreplyEmail
        /// A login without an at sign, on its own line or in quotes.
        case bareLogin
        /// A login in an unquoted YAML scalar, where a replacement such as `123` needs quotes.
        case unquotedYAML
    }

    package var handle: Handle
    /// The byte range of the name without any `@`, which is the text that a fix replaces.
    package var nameRange: Range<Int>
    package var form: Form

    /// The byte range of the name including any leading `@`.
    package var fullRange: Range<Int> { nameRange.lowerBound - (form == .atSign ? 1 : 0)..<nameRange.upperBound }
}

extension Mention.Form {
    /// Returns the source text for `name` in this form, quoted if YAML would not parse it as a string otherwise.
    package func formatName(_ name: String) -> String {
        let yamlKeywords = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"]
        let isYAMLString = name.first?.isLetter == true && !yamlKeywords.contains(name.lowercased())
        return self == .unquotedYAML && !isYAMLString ? "\"\(name)\"" : name
    }
}
