/// The text of a document, stored as an array of lines so that an edit rewrites only the lines in its range.
struct TextBuffer: Sendable {
    /// Each line includes its LF, CRLF or CR terminator. The last line has no terminator and may be empty.
    private(set) var lines: [String]
    private(set) var byteCount: Int

    init(_ text: String) {
        lines = Self.splitLines(text)
        byteCount = text.utf8.count
    }

    var lineCount: Int { lines.count }

    func copyBytes(ofLines lineRange: Range<Int>) -> [UInt8] {
        var bytes: [UInt8] = []
        for line in lines[lineRange] { bytes += line.utf8 }
        return bytes
    }

    func byteCount(ofLines lineRange: Range<Int>) -> Int { lines[lineRange].reduce(0) { $0 + $1.utf8.count } }

    /// Throws if the line of `position` does not exist or its column is negative.
    func validatePosition(_ position: Position) throws(ResponseError) {
        guard lines.indices.contains(position.line), position.character >= 0 else {
            throw .positionOutOfBounds(position)
        }
    }

    /// Returns the text from the start of the line to `position`.
    func linePrefix(before position: Position) -> Substring {
        let (line, index) = resolvePosition(position)
        return Substring(lines[line].unicodeScalars[..<index])
    }

    /// Replaces `range` with `newText`, and returns the indices that the replaced lines had before the edit.
    mutating func replaceRange(_ range: TextRange, with newText: String) throws(ResponseError) -> Range<Int> {
        guard range.start <= range.end, min(range.start.line, range.start.character, range.end.character) >= 0 else {
            throw .outOfSync
        }
        let start = resolvePosition(range.start)
        let end = resolvePosition(range.end)
        var editedText = String(lines[start.line].unicodeScalars[..<start.index]) + newText
        editedText += String(lines[end.line].unicodeScalars[end.index...])
        var replacedLines = start.line..<end.line + 1
        // A CR and an LF that the edit makes adjacent form one line terminator.
        if start.line > 0, lines[start.line - 1].utf8.last == .carriageReturn, editedText.utf8.first == .lineFeed {
            editedText = lines[start.line - 1] + editedText
            replacedLines = start.line - 1..<replacedLines.upperBound
        }
        byteCount += editedText.utf8.count - byteCount(ofLines: replacedLines)
        var newLines = Self.splitLines(editedText)
        // Unless the edit includes the last line, `editedText` ends with a terminator, which yields an empty element.
        if replacedLines.upperBound < lineCount { newLines.removeLast() }
        lines.replaceSubrange(replacedLines, with: newLines)
        return replacedLines
    }

    /// Converts `position` to a string index, clamped to the end of the line (as LSP specifies) or of the text.
    private func resolvePosition(_ position: Position) -> (line: Int, index: String.Index) {
        guard position.line < lineCount else { return (lineCount - 1, lines[lineCount - 1].endIndex) }
        let line = lines[position.line]
        let terminatorLength = line.utf8.reversed().prefix(while: \.isLineTerminator).count
        let index = String.Index(utf16Offset: min(position.character, line.utf16.count - terminatorLength), in: line)
        // An index inside a surrogate pair is rounded down to the start of the pair.
        return (position.line, index.samePosition(in: line.unicodeScalars) ?? line.utf16.index(before: index))
    }

    private static func splitLines(_ text: String) -> [String] {
        var text = text
        return text.withUTF8 { bytes in
            var lines: [String] = []
            var lineStart = 0
            for (offset, byte) in bytes.enumerated() where byte.isLineTerminator {
                if byte == .carriageReturn, offset + 1 < bytes.count, bytes[offset + 1] == .lineFeed { continue }
                lines.append(String(decoding: bytes[lineStart...offset], as: UTF8.self))
                lineStart = offset + 1
            }
            lines.append(String(decoding: bytes[lineStart...], as: UTF8.self))
            return lines
        }
    }
}

extension UInt8 {
    fileprivate static var lineFeed: UInt8 { 0x0A }
    fileprivate static var carriageReturn: UInt8 { 0x0D }

    var isLineTerminator: Bool { self == .lineFeed || self == .carriageReturn }
    var isSpaceOrControl: Bool { self <= UInt8(ascii: " ") }
}
