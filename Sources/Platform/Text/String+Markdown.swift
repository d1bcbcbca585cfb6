extension String {
    /// The text as one line of GitHub Flavored Markdown that renders literally, in prose or in a table cell.
    ///
    /// Control characters and surrounding whitespace are removed. Punctuation is escaped only where it could be
    /// syntax, because some editors display the backslashes.
    package var escapedForMarkdown: String {
        let scalars = Array(sanitizedForTerminal.trimmed.unicodeScalars)
        let firstNonDigitIndex = scalars.firstIndex { !("0"..."9").contains($0) }
        let lastSemicolonIndex = scalars.lastIndex(of: ";") ?? 0

        func isAlphanumeric(at index: Int) -> Bool {
            guard scalars.indices.contains(index) else { return false }
            return ["a"..."z", "A"..."Z", "0"..."9"].contains { $0.contains(scalars[index]) }
        }

        func needsEscaping(at index: Int) -> Bool {
            switch scalars[index] {
            case "\\", "`", "*", "[", "]", "<", "~", "$", "|": true
            // An underscore inside a word is not emphasis.
            case "_": !isAlphanumeric(at: index - 1) || !isAlphanumeric(at: index + 1)
            // An entity reference ends with a semicolon.
            case "&": index < lastSemicolonIndex
            // These start a heading, a block quote, a list or a thematic break.
            case "#", ">", "-", "+", "=": index == 0
            // These start an ordered list when they follow a leading number.
            case ".", ")": index > 0 && index == firstNonDigitIndex
            default: false
            }
        }

        var escaped = UnicodeScalarView()
        for (index, scalar) in scalars.enumerated() {
            if needsEscaping(at: index) { escaped.append("\\") }
            escaped.append(scalar)
        }
        return String(escaped)
    }
}
