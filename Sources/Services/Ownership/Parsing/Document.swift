import Model

/// A parsed file with the handles that it mentions.
package struct Document: Sendable {
    package let path: String
    package let format: HandleFormat
    package let bytes: [UInt8]
    /// The mentions, sorted by offset.
    package private(set) var mentions: [Mention] = []
    /// The errors in the file. If there are any, `mentions` may be incomplete.
    package private(set) var parseErrors: [ParseError] = []
    /// The lowercase alias names that the file defines, if it is an `OWNERS_ALIASES` file.
    var definedAliases: Set<String> = []
    /// The byte ranges for which `isCode(at:)` returns true.
    var codeRanges: DisjointRanges = DisjointRanges()
    private let aliases: Set<String>

    /// Parses `bytes` in the format that the file name in `path` selects.
    ///
    /// `aliases` holds the lowercase names from the nearest `OWNERS_ALIASES`, and applies only to an `OWNERS` file.
    package init(path: String, bytes: [UInt8], aliases: Set<String> = []) {
        self.path = path
        self.aliases = aliases
        format = HandleFormat(path: path)
        self.bytes = bytes
        do {
            try parseContents()
        } catch {
            parseErrors.append(error)
        }
        mentions.sort { $0.nameRange.lowerBound < $1.nameRange.lowerBound }
    }

    /// Returns whether `offset` is in a code block, a code span, a style sheet, or the path of a `CODEOWNERS` rule.
    package func isCode(at offset: Int) -> Bool { codeRanges.range(containing: offset) != nil }

    package func mention(at offset: Int) -> Mention? { mentions.first { $0.fullRange.contains(offset) } }

    /// Returns a copy in which each mention is replaced by the non-nil result of `newName`. Other bytes are preserved.
    ///
    /// Returns nil if a new name would not parse as that handle, for example because the name is also an alias.
    package func renamingMentions(_ newName: (Mention) -> String?) -> Document? {
        var newBytes: [UInt8] = []
        var copiedEnd = 0
        for mention in mentions {
            guard let name = newName(mention) else { continue }
            newBytes += bytes[copiedEnd..<mention.nameRange.lowerBound]
            newBytes += mention.form.formatName(name).utf8
            copiedEnd = mention.nameRange.upperBound
        }
        let renamedDocument = Document(path: path, bytes: newBytes + bytes[copiedEnd...], aliases: aliases)
        let expectedNames = mentions.map { newName($0) ?? $0.handle.name }
        return renamedDocument.mentions.lazy.map(\.handle.name).elementsEqual(expectedNames) ? renamedDocument : nil
    }

    mutating func addMention(_ mention: Mention) throws(ParseError) {
        try ParseLimits.checkCapacity(for: .handles, currentCount: mentions.count, at: mention.nameRange.lowerBound)
        mentions.append(mention)
    }

    /// Records a recoverable error for the text in `range`. Throws once the document has `maxErrorCount` errors.
    mutating func recordError(
        in range: Range<Int>, makeReason: (_ excerpt: String) -> ParseError.Reason
    ) throws(ParseError) {
        guard parseErrors.count < ParseLimits.maxErrorCount else {
            throw ParseError(.tooManyErrors, at: range.lowerBound)
        }
        let excerpt = bytes.decodeString(in: range.prefix(ParseLimits.maxExcerptLength))
        parseErrors.append(ParseError(makeReason(excerpt), at: range.lowerBound))
    }

    private mutating func parseContents() throws(ParseError) {
        if let offset = bytes.firstOffset(of: "\0", from: 0) { throw ParseError(.notUTF8, at: offset) }
        switch format {
        case .codeOwners: try parseCodeOwners()
        case .owners where isOwnersYAML: try parseOwners(aliases: aliases)
        case .ownersAliases: try parseOwnersAliases()
        case .securityContacts: try parseSecurityContacts()
        case .organization: try parseOrganization()
        case .funding: try parseFunding()
        case .allContributors: try parseAllContributors()
        case .owners, .text: try parseProse(teamUsage: .ordinary)
        case .markdown, .restructuredText, .html, .commitMessage:
            try parseProse(teamUsage: HandleFormat.isOwnershipFile(path: path) ? .ordinary : .possibleTeam)
        }
    }
}
