/// A position at which a file is invalid in its format, with the reason.
package struct ParseError: Error, Hashable, Sendable {
    /// Each `excerpt` is the start of the invalid text, not yet sanitized for display.
    package enum Reason: Hashable, Sendable {
        /// The file contains a NUL byte, as UTF-16 and binary files do.
        case notUTF8
        /// `detail` is libyaml's description of the error.
        case invalidSyntax(Syntax, detail: String)
        case invalidLogin(excerpt: String)
        case invalidCodeOwner(excerpt: String)
        /// A no-break space separates the path of a `CODEOWNERS` rule from its first owner.
        case noBreakSpaceBeforeOwner(excerpt: String)
        case invalidLockfileEntry(excerpt: String)
        /// A lockfile lists `login` with two different account IDs.
        case conflictingIDs(login: String)
        case tooManyItems(ItemKind, maxCount: Int)
        case nestingTooDeep(maxDepth: Int)
        /// A Markdown file has too many code ranges or table cells.
        case markdownTooComplex
        /// Parsing stopped because the file reached the limit on recoverable errors.
        case tooManyErrors
    }

    /// The syntax of a structured file.
    package enum Syntax: Sendable {
        case yaml, json
    }

    /// A kind of item whose count per file is limited.
    package enum ItemKind: Sendable {
        case handles, rules, comments, codeRanges, aliases, anchoredValues
        /// Markdown block quote and list markers that follow another such marker on their line.
        case nestedBlocks
        /// The characters that delimit code spans, HTML tags and table cells in one Markdown paragraph.
        case delimiters
    }

    /// The byte offset in the file.
    package let offset: Int
    package let reason: Reason

    init(_ reason: Reason, at offset: Int) {
        self.offset = offset
        self.reason = reason
    }
}
