import Model
import Ownership
import Text

extension ParseError {
    /// The error in complete sentences, without its path and line number.
    package var message: String {
        switch reason {
        case .notUTF8:
            "The file is not UTF-8 text: it contains a NUL byte. Save it as UTF-8, the encoding that GitHub expects."
        case .invalidSyntax(let syntax, let detail):
            "Invalid \(syntax == .json ? "JSON" : "YAML"): \(detail)."
        case .invalidLogin(let excerpt):
            "'\(excerpt.sanitizedForTerminal)' is not a login."
        case .invalidCodeOwner(let excerpt):
            "Invalid owner '\(excerpt.sanitizedForTerminal)': expected @LOGIN, @ORG/TEAM or an email address, "
                + "with only spaces between owners."
        case .noBreakSpaceBeforeOwner(let excerpt):
            "'\(excerpt.sanitizedForTerminal)' follows a no-break space (U+00A0), which GitHub treats as part "
                + "of the path. Use a regular space."
        case .invalidLockfileEntry(let excerpt):
            "Invalid entry '\(excerpt.sanitizedForTerminal)': expected a login and an account ID."
        case .conflictingIDs(let login):
            "Login '\(login)' is listed with two different IDs."
        case .tooManyItems(let kind, let maxCount):
            "The file has more than \(maxCount.withThousandsSeparators) \(kind.pluralNoun)."
        case .nestingTooDeep(let maxDepth):
            "The file exceeds the nesting limit: it is nested more than \(maxDepth) levels deep."
        case .markdownTooComplex:
            "The Markdown file has too many code blocks, code spans or table cells."
        case .tooManyErrors:
            "Too many errors: the rest of the file was not parsed."
        }
    }
}

extension ParseError.ItemKind {
    fileprivate var pluralNoun: String {
        switch self {
        case .handles: "handles"
        case .rules: "rules"
        case .comments: "comments"
        case .codeRanges: "code blocks and code spans"
        case .aliases: "aliases"
        case .anchoredValues: "values with anchors"
        case .nestedBlocks: "nested block quotes and list items"
        case .delimiters: "Markdown delimiters (<, >, `, \\ and |) in one paragraph"
        }
    }
}
