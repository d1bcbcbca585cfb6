import Model

/// Parsing of Markdown, reStructuredText, HTML, commit messages and plain text.
extension Document {
    /// Adds the mentions outside comments and code. Each `@ORG/SLUG` mention gets the usage `teamUsage`.
    mutating func parseProse(teamUsage: Handle.Usage) throws(ParseError) {
        let commentRanges = try findComments()
        var code = try findCodeRanges()
        try code.addHTMLElements(in: bytes)
        codeRanges = DisjointRanges(code.blocks + code.spans)
        let spanRanges = DisjointRanges(code.spans)

        var scanner = MentionScanner(bytes, in: bytes.textStart..<bytes.count)
        while var mention = scanner.scanNextMention() {
            let start = mention.nameRange.lowerBound
            guard commentRanges.range(containing: start) == nil else { continue }
            if let codeRange = codeRanges.range(containing: start) {
                let isCodeSpan = spanRanges.range(containing: start) == codeRange
                guard isCodeSpan, isStandaloneHandle(mention, inCodeSpan: codeRange) else { continue }
            }
            if mention.handle.teamSource != nil { mention.handle.usage = teamUsage }
            try addMention(mention)
        }
    }

    /// Adds the noreply email addresses that overlap neither a comment nor an existing mention.
    mutating func parseNoreplyEmails() throws(ParseError) {
        guard bytes.firstOffset(of: "@", from: 0) != nil else { return }
        let excludedRanges = DisjointRanges(try findComments().ranges + mentions.map(\.nameRange))
        var scanner = MentionScanner(bytes, in: bytes.textStart..<bytes.count)
        while let mention = scanner.scanNextMention() {
            guard mention.form == .noreplyEmail else { continue }
            let isExcluded = mention.nameRange.contains { excludedRanges.range(containing: $0) != nil }
            if !isExcluded { try addMention(mention) }
        }
    }

    private func findCodeRanges() throws(ParseError) -> CodeRanges {
        switch format {
        case .markdown: try CodeRanges(markdown: bytes)
        case .restructuredText: try CodeRanges(restructuredText: bytes)
        case .html: CodeRanges()
        default: try CodeRanges(plainText: bytes)
        }
    }

    /// Returns whether `span` contains only `mention`, as an `@` handle that is not a keyword such as `@media`.
    private func isStandaloneHandle(_ mention: Mention, inCodeSpan span: Range<Int>) -> Bool {
        mention.form == .atSign && bytes.trimmingWhitespace(in: span) == mention.fullRange
            && !ReservedNames.codeKeywords.contains(mention.handle.normalizedName)
    }

    /// Returns the ranges of the `#` comments. Markdown, reStructuredText and HTML have no such comments.
    private func findComments() throws(ParseError) -> DisjointRanges {
        var comments = DisjointRanges()
        guard ![.markdown, .restructuredText, .html].contains(format) else { return comments }
        var offset = 0
        while let start = bytes.firstOffset(of: "#", from: offset) {
            offset = start + 1
            guard isCommentStart(start) else { continue }
            // `git commit --verbose` appends the diff below a scissors line, and the diff is not part of the message.
            let isScissorsLine = format == .commitMessage && bytes.matches("# ------------------------ >8", at: start)
            offset = isScissorsLine ? bytes.count : bytes.findLineEnd(from: start)
            try ParseLimits.checkCapacity(for: .comments, currentCount: comments.ranges.count, at: start)
            comments.append(start..<offset)
        }
        return comments
    }

    /// Returns whether the `#` at `offset` starts a comment.
    ///
    /// In a commit message, the `#` must start a line. Elsewhere it must start a word other than a number like `#12`.
    private func isCommentStart(_ offset: Int) -> Bool {
        if format == .commitMessage { return bytes.isLineStart(offset) }
        return (bytes.isLineStart(offset) || bytes[offset - 1].isWhitespace) && !bytes[orZero: offset + 1].isDigit
    }
}
