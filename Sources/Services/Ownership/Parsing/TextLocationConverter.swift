/// A 1-based line and column in a text. A byte order mark does not count as a column.
package struct TextLocation: Hashable, Sendable {
    package var line: Int = 1
    /// The column in Unicode scalars.
    package var column: Int = 1
    package var utf16Column: Int = 1
}

/// Converts byte offsets to lines and columns. Converting offsets in ascending order scans the text only once.
package struct TextLocationConverter {
    private let bytes: [UInt8]
    private var currentOffset: Int
    private var currentLocation = TextLocation()

    package init(_ bytes: [UInt8]) {
        self.bytes = bytes
        currentOffset = bytes.textStart
    }

    /// Returns the location of the byte at `offset`. LF, CRLF and CR each end a line.
    package mutating func location(of offset: Int) -> TextLocation {
        if offset < currentOffset { self = TextLocationConverter(bytes) }
        while currentOffset < min(offset, bytes.count) {
            let byte = bytes[currentOffset]
            currentOffset += 1
            let isContinuationByte = byte & 0xC0 == 0x80
            if byte.isEqual(to: "\n") || byte.isEqual(to: "\r") && !bytes[orZero: currentOffset].isEqual(to: "\n") {
                currentLocation = TextLocation(line: currentLocation.line + 1)
            } else if !isContinuationByte {
                currentLocation.column += 1
                // A four-byte UTF-8 sequence is a surrogate pair in UTF-16.
                currentLocation.utf16Column += byte >= 0xF0 ? 2 : 1
            }
        }
        return currentLocation
    }
}
