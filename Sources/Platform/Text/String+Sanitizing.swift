extension Unicode.Scalar {
    /// Whether a terminal interprets the scalar instead of displaying it. This covers the C0 and C1 control codes,
    /// line separators and bidirectional overrides.
    package var isControl: Bool {
        switch value {
        case ..<0x20, 0x7F...0x9F, 0x61C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}

extension String {
    package var containsControlCharacter: Bool {
        // Fast path: the UTF-8 of every non-ASCII control character starts with 0xC2, 0xD8 or 0xE2.
        containsByte { $0 < 0x20 || $0 == 0x7F || $0 == 0xC2 || $0 == 0xD8 || $0 == 0xE2 }
            && unicodeScalars.contains { $0.isControl }
    }

    /// Returns whether any UTF-8 byte satisfies `predicate`.
    /// This is several times as fast as `utf8.contains`, which validates an index for every byte.
    @inlinable package func containsByte(where predicate: (UInt8) -> Bool) -> Bool {
        var text = self
        return text.withUTF8 { $0.contains(where: predicate) }
    }

    /// The text as a single line that is safe to print in a terminal.
    /// Line breaks become spaces, and other control characters are removed.
    package var sanitizedForTerminal: String {
        guard containsControlCharacter else { return self }
        var line = UnicodeScalarView()
        var needsSpace = false
        for scalar in unicodeScalars {
            if scalar.properties.isWhitespace {
                needsSpace = !line.isEmpty
            } else if !scalar.isControl {
                if needsSpace { line.append(" ") }
                needsSpace = false
                line.append(scalar)
            }
        }
        return String(line)
    }
}

extension StringProtocol {
    /// The text without leading or trailing whitespace and byte order marks.
    package var trimmed: String {
        let isBlank: (Character) -> Bool = { $0.isWhitespace || $0 == "\u{FEFF}" }
        guard let start = firstIndex(where: { !isBlank($0) }), let end = lastIndex(where: { !isBlank($0) }) else {
            return ""
        }
        return String(self[start...end])
    }

    /// The text, or nil if it is empty.
    package var nonEmpty: String? { isEmpty ? nil : String(self) }

    /// Returns the text that follows `lowercasePrefix`, or nil if the text does not start with that prefix.
    package func droppingPrefixIgnoringCase(_ lowercasePrefix: String) -> String? {
        guard prefix(lowercasePrefix.count).lowercased() == lowercasePrefix else { return nil }
        return String(dropFirst(lowercasePrefix.count))
    }
}
