/// Markdown in which the syntax that can take md4c quadratic time or unbounded memory is replaced by `%`.
///
/// That syntax is links and emphasis, which do not affect what is code, list markers beyond `maxListMarkerColumn`, and
/// the block quote markers of a line after the first one that exceeds the nesting limit.
struct MaskedMarkdown {
    /// List markers beyond this column are treated as text.
    private static let maxListMarkerColumn = 100
    /// md4c allocates about 20 bytes for each delimiter of a paragraph.
    private static let maxDelimitersPerParagraph = 4_000_000
    private static let maskByte = UInt8(ascii: "%")

    private(set) var bytes: [UInt8]
    /// The offset of the first marker that exceeds the nesting limit, unless its line is in a code block.
    private(set) var firstExcessMarkerOffset: Int?

    private var column = 0
    private var isInLinePrefix = true
    private var lineMarkerCount = 0
    private var nestedMarkerCount = 0
    private var delimiterCount = 0
    private var lastNonSpaceByte: UInt8 = 0

    /// Calls `verifyNesting` with the text up to `firstExcessMarkerOffset`, before the rest of `source` is read.
    init(_ source: [UInt8], verifyNesting: ([UInt8]) throws(ParseError) -> Void) throws(ParseError) {
        bytes = source
        for offset in source.textStart..<source.count {
            try maskByte(at: offset, of: source)
            if offset == firstExcessMarkerOffset { try verifyNesting(Array(bytes[...offset]) + [Self.maskByte]) }
        }
    }

    private mutating func maskByte(at offset: Int, of source: [UInt8]) throws(ParseError) {
        let byte = source[offset]
        column += 1
        switch Unicode.Scalar(byte) {
        case "\n", "\r":
            // An empty line ends a paragraph. The LF of a CRLF is not an empty line.
            if column == 1, byte.isEqual(to: "\r") || lastNonSpaceByte.isEqual(to: "\n") { delimiterCount = 0 }
            column = 0
            lineMarkerCount = 0
            isInLinePrefix = true
        case "*", "-", "+", ".", ")":
            let isListMarker = isInLinePrefix && source[orZero: offset + 1].isWhitespace
            if isListMarker && column <= Self.maxListMarkerColumn {
                try countContainerMarker(at: offset)
            } else if isListMarker || byte.isEqual(to: "*") {
                bytes[offset] = Self.maskByte
            }
        case ">" where isInLinePrefix:
            try countContainerMarker(at: offset)
        case " ", "0"..."9":
            break
        case "\t":
            // md4c does not recognize a closing fence that is followed by a tab, so the tab becomes a space.
            if lastNonSpaceByte.isAny(of: "`~") { bytes[offset] = UInt8(ascii: " ") }
        case "_", "[", "]", "&":
            bytes[offset] = Self.maskByte
            isInLinePrefix = false
        case "<", ">", "`", "\\", "|":
            delimiterCount += 1
            guard delimiterCount <= Self.maxDelimitersPerParagraph else {
                throw ParseError(.tooManyItems(.delimiters, maxCount: Self.maxDelimitersPerParagraph), at: offset)
            }
            isInLinePrefix = false
        default:
            isInLinePrefix = false
        }
        if !byte.isEqual(to: " "), !byte.isEqual(to: "\t") { lastNonSpaceByte = byte }
    }

    /// Counts the marker of a block quote or list item. md4c stores every such block before it reports the first one.
    private mutating func countContainerMarker(at offset: Int) throws(ParseError) {
        lineMarkerCount += 1
        guard lineMarkerCount <= ParseLimits.maxNestingDepth + 1 else {
            bytes[offset] = Self.maskByte
            return
        }
        if lineMarkerCount > ParseLimits.maxNestingDepth { firstExcessMarkerOffset = firstExcessMarkerOffset ?? offset }
        guard lineMarkerCount > 1 else { return }
        try ParseLimits.checkCapacity(for: .nestedBlocks, currentCount: nestedMarkerCount, at: offset)
        nestedMarkerCount += 1
    }
}
