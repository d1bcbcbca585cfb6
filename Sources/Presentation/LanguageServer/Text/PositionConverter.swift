import Ownership

/// Converts byte offsets in a `ParsedRegion` to LSP positions. Ascending offsets need only one scan of the region.
struct PositionConverter {
    private var locationConverter: TextLocationConverter
    private let firstLine: Int
    /// The UTF-16 length of a leading byte order mark, which the client counts and `locationConverter` does not.
    private let byteOrderMarkLength: Int

    init(_ region: ParsedRegion) {
        locationConverter = TextLocationConverter(region.document.bytes)
        firstLine = region.lineRange.lowerBound
        byteOrderMarkLength = region.document.bytes.starts(with: "\u{FEFF}".utf8) ? 1 : 0
    }

    mutating func convertRange(_ byteRange: Range<Int>) -> TextRange {
        TextRange(start: convertOffset(byteRange.lowerBound), end: convertOffset(byteRange.upperBound))
    }

    private mutating func convertOffset(_ byteOffset: Int) -> Position {
        let location = locationConverter.location(of: byteOffset)
        let columnOffset = location.line == 1 ? byteOrderMarkLength : 0
        return Position(line: firstLine + location.line - 1, character: columnOffset + location.utf16Column - 1)
    }
}
