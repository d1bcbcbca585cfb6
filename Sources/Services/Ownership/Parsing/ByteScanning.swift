import Glibc
import Model

/// ASCII character classes.
extension UInt8 {
    func isEqual(to character: Unicode.Scalar) -> Bool { UInt32(self) == character.value }

    func isAny(of characters: StaticString) -> Bool {
        memchr(characters.utf8Start, Int32(self), characters.utf8CodeUnitCount) != nil
    }

    /// Whether the byte is a space or a C0 control character, including the 0 of an out-of-bounds read.
    var isWhitespace: Bool { self <= 0x20 }
    /// Whether the byte is LF, CR or the 0 of an out-of-bounds read.
    var isLineTerminator: Bool { self == 0x0A || self == 0x0D || self == 0 }
    var isDigit: Bool { self >= 0x30 && self <= 0x39 }
    var isLoginCharacter: Bool { Login.isLoginByte(self) }
    var lowercased: UInt8 { self >= 0x41 && self <= 0x5A ? self + 0x20 : self }
}

/// Scanning of UTF-8 text by byte offset.
extension [UInt8] {
    /// The offset of the first byte after any byte order mark.
    var textStart: Int { starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0 }

    /// Returns the byte at `offset`, or 0 if `offset` is out of bounds.
    subscript(orZero offset: Int) -> UInt8 { offset >= 0 && offset < count ? self[offset] : 0 }

    func decodeString(in range: Range<Int>) -> String { String(decoding: self[range], as: UTF8.self) }

    /// Returns the first offset of the ASCII `character` in `start..<end`. `end` defaults to `count`.
    func firstOffset(of character: Unicode.Scalar, from start: Int, to end: Int? = nil) -> Int? {
        let length = (end ?? count) - start
        return withUnsafeBytes { buffer in
            guard length > 0, let baseAddress = buffer.baseAddress else { return nil }
            let match = memchr(baseAddress + start, Int32(character.value), length)
            return match.map { UnsafeRawPointer($0) - baseAddress }
        }
    }

    /// Returns whether `lowercaseText` occurs at `offset`, ignoring ASCII case.
    func matches(_ lowercaseText: String, at offset: Int) -> Bool {
        zip(lowercaseText.utf8, offset...).allSatisfy { self[orZero: $1].lowercased == $0 }
    }

    /// Returns the end offset of the run of bytes that begins at `start` and satisfies `predicate`.
    func scanForward(from start: Int, while predicate: (UInt8) -> Bool) -> Int {
        var offset = start
        while offset < count, predicate(self[offset]) { offset += 1 }
        return offset
    }

    /// Returns the start offset of the run of bytes that ends before `end` and satisfies `predicate`.
    func scanBackward(from end: Int, while predicate: (UInt8) -> Bool) -> Int {
        var offset = end
        while offset > 0, predicate(self[offset - 1]) { offset -= 1 }
        return offset
    }

    func findLineEnd(from offset: Int) -> Int { scanForward(from: offset) { !$0.isLineTerminator } }

    func isLineStart(_ offset: Int) -> Bool { offset == textStart || self[orZero: offset - 1].isLineTerminator }

    /// Returns the number of spaces and tabs before `offset`, or nil if other text precedes `offset` on its line.
    func measureIndentation(before offset: Int) -> Int? {
        let start = scanBackward(from: offset) { $0.isAny(of: " \t") }
        return isLineStart(start) ? offset - start : nil
    }

    /// Returns `range` without leading and trailing whitespace.
    func trimmingWhitespace(in range: Range<Int>) -> Range<Int> {
        let start = range.first { !self[$0].isWhitespace } ?? range.upperBound
        let end = range.last { !self[$0].isWhitespace }.map { $0 + 1 } ?? start
        return start..<end
    }

    /// The ranges of the non-blank lines, without leading and trailing whitespace.
    var trimmedLineRanges: some Sequence<Range<Int>> {
        sequence(state: textStart) { offset in
            let start = scanForward(from: offset, while: \.isWhitespace)
            offset = findLineEnd(from: start)
            return start < count ? trimmingWhitespace(in: start..<offset) : nil
        }
    }
}
