import Text

/// Encodes glyphs as text and ANSI escape sequences. It emits a style sequence only when the style changes.
struct ANSIEncoder {
    private static let asciiFallbacks: [Character: Character] = Dictionary(
        uniqueKeysWithValues: zip("╭╮╰╯─│┏┓┗┛━┃…·▸▾‹›▌▤♥⌂⚑●→–✓✗↗←↑↓★", "++++-|####=#~->v<>>rf@^*>-+x~<^v*"))

    let capabilities: TerminalCapabilities
    var bytes: [UInt8] = []
    private var currentStyle = Style.plain

    init(_ capabilities: TerminalCapabilities) { self.capabilities = capabilities }

    /// Writes the Control Sequence Introducer (`ESC [`) followed by `sequence`.
    mutating func writeCSI(_ sequence: String) {
        bytes += [0x1B, UInt8(ascii: "[")]
        bytes += sequence.utf8
    }

    /// Moves the cursor to the zero-based column `x` and row `y`.
    mutating func moveCursor(x: Int, y: Int) { writeCSI("\(y + 1);\(x + 1)H") }

    /// Writes `glyph` at the cursor, which must already be in `column`.
    mutating func writeGlyph(_ glyph: Glyph, atColumn column: Int) {
        guard glyph.width > 0 else { return }
        if glyph.style != currentStyle { setStyle(glyph.style) }
        guard capabilities.supportsUnicode || glyph.character.isASCII else {
            let fallback = Self.asciiFallbacks[glyph.character] ?? Self.transliterateToASCII(glyph.character)
            bytes += String(repeating: fallback, count: Int(glyph.width)).utf8
            return
        }
        bytes += glyph.character.utf8
        // An explicit cursor move keeps later columns aligned even if the terminal uses a different width.
        if capabilities.isInteractive && capabilities.allowsEscapeSequences && glyph.character.hasAmbiguousWidth {
            writeCSI("\(column + Int(glyph.width) + 1)G")
        }
    }

    /// Writes the hyperlink (OSC 8) and SGR sequences that switch from the current style to `style`.
    mutating func setStyle(_ style: Style) {
        defer { currentStyle = style }
        guard capabilities.allowsEscapeSequences else { return }
        if capabilities.isInteractive && style.link != currentStyle.link {
            bytes += "\u{1B}]8;;\(style.link ?? "")\u{1B}\\".utf8
        }
        let hasSameAppearance =
            style.foreground == currentStyle.foreground && style.background == currentStyle.background
            && style.attributes == currentStyle.attributes
        if hasSameAppearance { return }
        writeCSI("0")
        for code in 1...7 where style.attributes.rawValue >> code & 1 == 1 { writeParameter(code) }
        if capabilities.colorDepth != .none {
            writeColor(style.foreground, baseCode: 30)
            writeColor(style.background, baseCode: 40)
        }
        bytes.append(UInt8(ascii: "m"))
    }

    /// Writes the SGR parameters for `color`. `baseCode` is 30 for the foreground and 40 for the background.
    private mutating func writeColor(_ color: Color, baseCode: Int) {
        switch color {
        case .terminalDefault: break
        case .ansi256(let index, let fallbackIndex):
            writeColor(.indexed(capabilities.colorDepth == .ansi16 ? fallbackIndex : index), baseCode: baseCode)
        case .indexed(let index) where index < 16: writeParameter(baseCode + Int(index % 8) + (index < 8 ? 0 : 60))
        case .indexed(let index): for code in [baseCode + 8, 5, Int(index)] { writeParameter(code) }
        case .rgb(let red, let green, let blue):
            for code in [baseCode + 8, 2, Int(red), Int(green), Int(blue)] { writeParameter(code) }
        }
    }

    /// Writes a semicolon and `code`, which must be at most 255.
    /// A mosaic needs ten parameters for each cell, so the digits are written without creating a `String`.
    private mutating func writeParameter(_ code: Int) {
        bytes.append(UInt8(ascii: ";"))
        if code >= 100 { bytes.append(UInt8(48 + code / 100)) }
        if code >= 10 { bytes.append(UInt8(48 + code / 10 % 10)) }
        bytes.append(UInt8(48 + code % 10))
    }

    /// Returns `character` without diacritics, or "?" if the result is not ASCII.
    private static func transliterateToASCII(_ character: Character) -> Character {
        let normalized = TextNormalizer.normalize(String(character))
        let caseRestored = character.isUppercase ? normalized.uppercased() : normalized
        guard let firstCharacter = caseRestored.first, firstCharacter.isASCII else { return "?" }
        return firstCharacter
    }
}
