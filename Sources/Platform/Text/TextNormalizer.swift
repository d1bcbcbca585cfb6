import CGLib

/// Normalizes both indexed text and queries, so two strings match in a search if their normalized forms are equal.
package enum TextNormalizer {
    /// Identifies the normalization rules and GLib's Unicode tables. It changes whenever tokens may change.
    package static var version: String { "2/\(glib_major_version).\(glib_minor_version)" }

    /// Replacements that Unicode decomposition does not provide: letters with a built-in diacritic, apostrophes that
    /// Unicode classifies as letters, and variants of Arabic letters that are typed interchangeably.
    package static let letterReplacements: [Unicode.Scalar: String] = [
        "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th",
        "ʼ": "'", "ʻ": "'",
        "\u{671}": "\u{627}",  // alef
        "\u{6A9}": "\u{643}", "\u{6AA}": "\u{643}",  // kaf
        "\u{629}": "\u{647}", "\u{6BE}": "\u{647}", "\u{6C1}": "\u{647}", "\u{6C3}": "\u{647}",  // heh
        "\u{6D5}": "\u{647}",
        "\u{649}": "\u{64A}", "\u{6CC}": "\u{64A}", "\u{6D2}": "\u{64A}",  // yeh
    ]

    /// The scripts that are written without spaces, other than the wide East Asian scripts: Thai, Lao, Tibetan,
    /// Myanmar, Khmer, the Tai scripts, Balinese and Javanese.
    package static let unspacedScripts: [ClosedRange<UInt32>] = [
        0xE00...0x109F, 0x1780...0x17FF, 0x1950...0x1AAF, 0x1B00...0x1B7F, 0xA980...0xA9FF, 0xAA60...0xAADF,
    ]

    /// Returns `text` case-folded and without diacritics.
    package static func normalize(_ text: String) -> String {
        guard text.containsByte(where: { $0 >= 0x80 }) else { return text.lowercased() }
        // GLib takes C strings, so a NUL would truncate the input.
        let textWithoutNULs = String(decoding: text.utf8.map { $0 == 0 ? 0x20 : $0 }, as: UTF8.self)
        let decomposed = consumeGLibString(g_utf8_normalize(textWithoutNULs, -1, G_NORMALIZE_ALL))
        let caseFolded = consumeGLibString(g_utf8_casefold(decomposed, -1))
        var unaccented = ""
        for scalar in caseFolded.unicodeScalars {
            if let replacement = letterReplacements[scalar] {
                unaccented += replacement
            } else if !isIgnorableMark(scalar) {
                unaccented.unicodeScalars.append(scalar)
            }
        }
        return consumeGLibString(g_utf8_normalize(unaccented, -1, G_NORMALIZE_ALL_COMPOSE))
    }

    /// Returns the normalized tokens of `text`, separated by single spaces.
    /// Each emoji, and each character of a script that is written without spaces, is a separate token.
    package static func normalizedTokens(_ text: String) -> String {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(text.utf8.count + 8)
        var previousClass = ScalarClass.separator
        for scalar in normalize(text).unicodeScalars {
            var scalarClass = classify(scalar)
            if scalarClass == .suffix && previousClass != .letter && previousClass != .suffix {
                scalarClass = .separator
            }
            defer { previousClass = scalarClass }
            if scalarClass == .separator { continue }
            let continuesToken = scalarClass == .suffix || (scalarClass == .letter && previousClass == .letter)
            if !continuesToken && !bytes.isEmpty { bytes.append(UInt8(ascii: " ")) }
            UTF8.encode(scalar) { bytes.append($0) }
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// How the tokenizer treats a Unicode scalar.
    private enum ScalarClass {
        case letter, standaloneToken, separator
        /// A symbol that may end a token, as in `c++` and `c#`.
        case suffix
    }

    private static func classify(_ scalar: Unicode.Scalar) -> ScalarClass {
        switch scalar {
        case "a"..."z", "0"..."9": return .letter
        case "+", "#": return .suffix
        case "\0"..."\u{7F}": return .separator
        default: break
        }
        guard g_unichar_isalnum(scalar.value) != 0 || g_unichar_ismark(scalar.value) != 0 else {
            return scalar.properties.isEmoji ? .standaloneToken : .separator
        }
        let isUnspaced = unspacedScripts.contains { $0.contains(scalar.value) }
        return isUnspaced || g_unichar_iswide(scalar.value) != 0 ? .standaloneToken : .letter
    }

    /// Returns whether `scalar` is a diacritic or a format character that users omit when they type.
    /// Indic vowel signs and Japanese voicing marks are significant, so they are not ignorable.
    private static func isIgnorableMark(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0x300...0x8FF, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0x20D0...0x20FF, 0xFE00...0xFE2F:
            g_unichar_ismark(scalar.value) != 0
        case 0xAD, 0x640, 0x200C, 0x200D, 0xE0100...0xE01EF: true
        default: false
        }
    }

    /// Copies `cString`, which GLib allocated, and frees it. Returns an empty string for nil.
    private static func consumeGLibString(_ cString: UnsafeMutablePointer<gchar>?) -> String {
        defer { g_free(cString) }
        return cString.map { String(cString: $0) } ?? ""
    }
}
