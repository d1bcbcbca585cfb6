import CGLib

extension Character {
    /// The number of terminal cells that the grapheme cluster occupies.
    package var displayWidth: Int {
        if utf8.count == 1 { return 1 }
        guard let firstScalar = unicodeScalars.first else { return 0 }
        if firstScalar.properties.isEmojiPresentation { return 2 }
        if firstScalar.properties.isEmoji,
            unicodeScalars.contains(where: { $0 == "\u{FE0F}" || $0.properties.isEmojiModifier })
        {
            return 2
        }
        var cellCount = 0
        for scalar in unicodeScalars where g_unichar_iszerowidth(scalar.value) == 0 {
            cellCount += g_unichar_iswide(scalar.value) != 0 ? 2 : 1
        }
        return Swift.min(cellCount, 2)
    }

    /// Whether the width varies between terminals. Some terminals add up the widths of the scalars, and older
    /// terminals have no width data for newer emoji.
    package var hasAmbiguousWidth: Bool { utf8.count > 3 || unicodeScalars.count > 1 }
}

extension StringProtocol {
    /// The number of terminal cells that the text occupies.
    package var displayWidth: Int { reduce(0) { $0 + $1.displayWidth } }
}

extension String {
    /// Returns the longest prefix that fits in `maxWidth` cells, ending in an ellipsis if any text was removed.
    package func truncated(to maxWidth: Int) -> String {
        guard displayWidth > maxWidth else { return self }
        guard maxWidth > 0 else { return "" }
        var visibleText = self[...].prefix(maxWidth: maxWidth - 1)
        while visibleText.last == " " { visibleText.removeLast() }
        return visibleText + "…"
    }

    /// Returns the text with trailing spaces added to fill `minWidth` cells.
    package func padded(to minWidth: Int) -> String {
        self + String(repeating: " ", count: Swift.max(minWidth - displayWidth, 0))
    }

    /// Splits the text into lines of at most `maxWidth` cells, breaking at spaces where possible.
    /// If the text needs more than `maxLines` lines, the last line is truncated with an ellipsis.
    package func wrapped(to maxWidth: Int, maxLines: Int = .max) -> [String] {
        guard maxWidth > 0 else { return [] }
        var lines: [String] = []
        var remainingText = self[...]
        while !remainingText.isEmpty && lines.count < maxLines {
            if lines.count == maxLines - 1 { return lines + [String(remainingText).truncated(to: maxWidth)] }
            var line = remainingText.prefix(maxWidth: maxWidth)
            let endsInsideWord = line.endIndex < remainingText.endIndex && remainingText[line.endIndex] != " "
            if endsInsideWord, let spaceIndex = line.lastIndex(of: " "), spaceIndex > line.startIndex,
                line[spaceIndex...].allSatisfy({ $0.displayWidth == 1 })
            {
                line = line[..<spaceIndex]
            }
            lines.append(line.isEmpty ? "…" : String(line))
            remainingText = remainingText.dropFirst(Swift.max(line.count, 1)).drop { $0 == " " }
        }
        return lines
    }
}

extension Substring {
    fileprivate func prefix(maxWidth: Int) -> Substring {
        var usedWidth = 0
        return prefix { character in
            usedWidth += character.displayWidth
            return usedWidth <= maxWidth
        }
    }
}
