/// The byte ranges of the code blocks and code spans in a prose document, without their delimiters.
struct CodeRanges {
    private(set) var blocks: [Range<Int>] = []
    private(set) var spans: [Range<Int>] = []

    mutating func addRange(_ range: Range<Int>, isBlock: Bool) throws(ParseError) {
        try ParseLimits.checkCapacity(for: .codeRanges, currentCount: blocks.count + spans.count, at: range.lowerBound)
        if isBlock {
            blocks.append(range)
        } else {
            spans.append(range)
        }
    }
}

extension CodeRanges {
    /// Finds Markdown-style fences and backtick spans in plain text. An unclosed delimiter is ignored.
    init(plainText bytes: [UInt8]) throws(ParseError) {
        guard bytes.firstOffset(of: "`", from: 0) != nil else { return }
        var openBlockStart: Int?
        for line in bytes.trimmedLineRanges {
            let isFence =
                bytes.matches("```", at: line.lowerBound)
                && !bytes[line].drop { $0.isEqual(to: "`") }.contains(UInt8(ascii: "`"))
            if isFence, let start = openBlockStart {
                try addRange(start..<line.lowerBound, isBlock: true)
                openBlockStart = nil
            } else if isFence {
                openBlockStart = line.upperBound
            } else {
                try addBacktickSpans(in: line, of: bytes)
            }
        }
    }

    /// Finds the literal blocks, code directives, doctest lines and backtick spans in reStructuredText.
    init(restructuredText bytes: [UInt8]) throws(ParseError) {
        var openBlock: (parentIndentation: Int, start: Int)?
        for line in bytes.trimmedLineRanges {
            let indentation = bytes.measureIndentation(before: line.lowerBound) ?? 0
            if let block = openBlock {
                guard indentation <= block.parentIndentation else { continue }
                try addRange(block.start..<line.lowerBound, isBlock: true)
                openBlock = nil
            }
            if Self.isLiteralBlockStart(line, of: bytes) {
                // The paragraph of a list item is indented to the text after the bullet.
                let hasBullet =
                    bytes[line.lowerBound].isAny(of: "-*+") && bytes[orZero: line.lowerBound + 1].isEqual(to: " ")
                openBlock = (indentation + (hasBullet ? 2 : 0), line.upperBound)
            }
            let isDoctest = bytes.matches(">>> ", at: line.lowerBound)
            if isDoctest {
                try addRange(line, isBlock: true)
            } else {
                try addBacktickSpans(in: line, of: bytes)
            }
        }
        if let openBlock { try addRange(openBlock.start..<bytes.count, isBlock: true) }
    }

    /// Adds the contents of `<style>`, `<script>`, `<pre>` and `<code>` elements whose start tag is outside code.
    mutating func addHTMLElements(in bytes: [UInt8]) throws(ParseError) {
        let existingRanges = DisjointRanges(blocks + spans)
        var tagNames = ["style", "script", "pre", "code"]
        var offset = 0
        while let tagOffset = bytes.firstOffset(of: "<", from: offset) {
            offset = tagOffset + 1
            guard let tagName = tagNames.first(where: { bytes.hasTagName($0, at: offset) }),
                existingRanges.range(containing: tagOffset) == nil
            else { continue }
            guard let endTagOffset = bytes.findEndTag(named: tagName, from: offset) else {
                // No later element with this name has an end tag either, and each search would scan to the end.
                tagNames.removeAll { $0 == tagName }
                continue
            }
            let contentStart = bytes.firstOffset(of: ">", from: tagOffset, to: endTagOffset).map { $0 + 1 }
            try addRange((contentStart ?? endTagOffset)..<endTagOffset, isBlock: tagName != "code")
            offset = endTagOffset
        }
    }

    private static func isLiteralBlockStart(_ line: Range<Int>, of bytes: [UInt8]) -> Bool {
        guard bytes.matches(".. ", at: line.lowerBound) else { return bytes.matches("::", at: line.upperBound - 2) }
        let codeDirectives = ["code", "sourcecode", "doctest", "testcode", "ipython", "parsed-literal", "math"]
        return codeDirectives.contains { bytes.matches($0, at: line.lowerBound + 3) }
            && bytes[line].contains { $0.isEqual(to: ":") }
    }

    private mutating func addBacktickSpans(in line: Range<Int>, of bytes: [UInt8]) throws(ParseError) {
        var openingDelimiter: Range<Int>?
        var offset = line.lowerBound
        while let delimiterStart = bytes.firstOffset(of: "`", from: offset, to: line.upperBound) {
            offset = bytes.scanForward(from: delimiterStart) { $0.isEqual(to: "`") }
            let delimiter = delimiterStart..<offset
            guard let contentStart = openingDelimiter?.upperBound else {
                openingDelimiter = delimiter
                continue
            }
            guard delimiter.count == openingDelimiter?.count else { continue }
            // In reStructuredText, `text <URL>`_ is a link and not a code span.
            let isLink = bytes.matches(">`_", at: delimiterStart - 1)
            if !isLink { try addRange(contentStart..<delimiterStart, isBlock: false) }
            openingDelimiter = nil
        }
    }
}

extension [UInt8] {
    fileprivate func hasTagName(_ name: String, at offset: Int) -> Bool {
        matches(name, at: offset) && self[orZero: offset + name.utf8.count].isAny(of: "> \t\r\n")
    }

    /// Returns the offset of the first `</name>` at or after `start`.
    fileprivate func findEndTag(named name: String, from start: Int) -> Int? {
        var offset = start
        while let tagOffset = firstOffset(of: "<", from: offset) {
            if self[orZero: tagOffset + 1].isEqual(to: "/"), hasTagName(name, at: tagOffset + 2) { return tagOffset }
            offset = tagOffset + 1
        }
        return nil
    }
}
