import Text

/// A run of text in one style. All text reaches a canvas through this type, which removes control characters.
package struct Span: Hashable, Sendable {
    package let text: String
    package let style: Style

    package init(_ text: String, _ style: Style = .plain) {
        self.text = text.sanitizedForTerminal
        self.style = style
    }
}

/// One line of styled text.
package typealias Line = [Span]

extension Line {
    /// The number of terminal cells that the line occupies.
    package var displayWidth: Int { reduce(0) { $0 + $1.text.displayWidth } }

    /// Returns the longest prefix that fits in `maxWidth` cells, ending in an ellipsis if any text was removed.
    package func truncated(to maxWidth: Int) -> Line {
        guard displayWidth > maxWidth else { return self }
        var remainingWidth = maxWidth
        var line: Line = []
        for span in self {
            guard span.text.displayWidth < remainingWidth else {
                // The padding forces an ellipsis even if this span fits exactly, because more spans follow it.
                return line + [Span((span.text + "  ").truncated(to: remainingWidth), span.style)]
            }
            remainingWidth -= span.text.displayWidth
            line.append(span)
        }
        return line
    }

    /// Splits the line at spaces into lines of at most `maxWidth` cells. A wider word is split between characters.
    package func wrapped(to maxWidth: Int) -> [Line] {
        var words: [Line] = [[]]
        for span in self {
            for (index, text) in span.text.split(separator: " ", omittingEmptySubsequences: false).enumerated() {
                if index > 0 { words.append([]) }
                if !text.isEmpty { words[words.count - 1].append(Span(String(text), span.style)) }
            }
        }
        let fragments = words.flatMap { word -> [Line] in
            if word.displayWidth <= maxWidth { return [word] }
            return word.flatMap { span in span.text.wrapped(to: maxWidth).map { [Span($0, span.style)] } }
        }
        return fragments.filter { !$0.isEmpty }.flowed(to: maxWidth, gap: 1)
    }
}

extension [Line] {
    /// Joins the elements with `gap` spaces between them, starting a new line whenever `maxWidth` would be exceeded.
    package func flowed(to maxWidth: Int, gap: Int) -> [Line] {
        var lines: [Line] = []
        var usedWidth = 0
        for fragment in self {
            let fragmentWidth = fragment.displayWidth
            if !lines.isEmpty && usedWidth + gap + fragmentWidth <= maxWidth {
                lines[lines.count - 1] += [Span(String(repeating: " ", count: gap))] + fragment
                usedWidth += gap + fragmentWidth
            } else {
                lines.append(fragment)
                usedWidth = fragmentWidth
            }
        }
        return lines
    }
}
