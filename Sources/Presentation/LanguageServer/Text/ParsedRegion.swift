import Ownership

/// A range of a document's lines that has been parsed for handles.
struct ParsedRegion: Sendable {
    /// The minimum distance between restart lines, and therefore the typical amount of text parsed per keystroke.
    private static let restartIntervalBytes: Int = 8192
    /// The maximum distance to search backward from a mention for the start of its line.
    private static let maxLookBehindBytes: Int = 200

    let lineRange: Range<Int>
    let document: Document

    init(_ lineRange: Range<Int>, of text: TextBuffer, path: String) {
        var aliasFinder = AliasFinder()
        self.lineRange = lineRange
        document = Document(
            path: path, bytes: text.copyBytes(ofLines: lineRange), aliases: aliasFinder.findAliases(for: path))
    }

    /// Returns the offset of `position` from the start of the region. `text` must be the buffer that was parsed.
    func byteOffset(of position: Position, in text: TextBuffer) -> Int {
        text.byteCount(ofLines: lineRange.lowerBound..<position.line) + text.linePrefix(before: position).utf8.count
    }

    /// Returns lines at which parsing can start and give the same result as parsing from the start of the document.
    ///
    /// A line that contains an `@` mention is outside a code block. If the line is also unindented, the preceding lines
    /// do not affect how it is parsed.
    func findParseRestartLines() -> [Int] {
        guard !document.format.hasBareLogins else { return [] }
        var locationConverter = TextLocationConverter(document.bytes)
        var restartLines: [Int] = []
        var minNextOffset = Self.restartIntervalBytes
        for mention in document.mentions where mention.nameRange.lowerBound >= minNextOffset {
            let precedingBytes = document.bytes[..<mention.fullRange.lowerBound].suffix(Self.maxLookBehindBytes)
            guard let terminatorOffset = precedingBytes.lastIndex(where: \.isLineTerminator),
                !document.bytes[terminatorOffset + 1].isSpaceOrControl, !document.isCode(at: terminatorOffset)
            else { continue }
            restartLines.append(lineRange.lowerBound + locationConverter.location(of: terminatorOffset + 1).line - 1)
            minNextOffset = mention.nameRange.lowerBound + Self.restartIntervalBytes
        }
        return restartLines
    }
}

extension HandleFormat {
    /// Whether the format lists logins without an `@` prefix.
    var hasBareLogins: Bool {
        [.owners, .ownersAliases, .securityContacts, .organization, .funding, .allContributors].contains(self)
    }
}
