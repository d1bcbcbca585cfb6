extension TextNormalizer {
    package static let apostrophes: Set<Character> = ["'", "’", "‘", "`", "´", "ʼ", "ʻ"]
    package static let umlautExpansions: [Character: String] = [
        "ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue",
    ]

    /// Returns the normalized tokens of each distinct spelling of `text`: unchanged, with umlauts expanded
    /// (`ü` as `ue`), and with apostrophes removed. Empty results are omitted.
    package static func normalizedVariants(_ text: String) -> [String] {
        var variants = [text]
        // Fast path: the UTF-8 of every umlaut and apostrophe contains one of these bytes, and most text has none.
        if text.containsByte(where: { [0x27, 0x60, 0xC2, 0xC3, 0xCA, 0xCC, 0xE2].contains($0) }) {
            if text.contains(where: { umlautExpansions[$0] != nil }) {
                variants.append(text.map { umlautExpansions[$0] ?? String($0) }.joined())
            }
            if text.contains(where: apostrophes.contains) {
                variants += variants.map { $0.filter { !apostrophes.contains($0) } }
            }
        }
        return variants.map(normalizedTokens).filter { !$0.isEmpty }.uniqued
    }

    /// Inserts a space at each camel-case boundary: `MaraThistledown` becomes `Mara Thistledown`, and `JSONParser`
    /// becomes `JSON Parser`. Returns nil if `text` has no such boundary.
    package static func splitCamelCase(_ text: String) -> String? {
        guard text.utf8.dropFirst().contains(where: { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) }) else {
            return nil
        }
        let characters = Array(text)
        var spacedText = ""
        for (index, character) in characters.enumerated() {
            if index > 0 && character.isUppercase {
                let isNextLowercase = characters.dropFirst(index + 1).first?.isLowercase == true
                if !characters[index - 1].isUppercase || isNextLowercase { spacedText += " " }
            }
            spacedText.append(character)
        }
        return spacedText == text ? nil : spacedText
    }
}
