import Text

extension HoverCard {
    /// The maximum length of a field in Unicode scalars. GitHub's limits are lower, but another server may have none.
    private static let maxFieldLength: Int = 1000

    func render(as kind: MarkupContent.Kind) -> MarkupContent {
        let isMarkdown = kind == .markdown
        func sanitizeField(_ field: String) -> String {
            let line = String(field.unicodeScalars.prefix(Self.maxFieldLength)).sanitizedForTerminal.trimmed
            return isMarkdown ? line.escapedForMarkdown : line
        }
        func joinWithSpaces(_ strings: String?...) -> String {
            strings.compactMap { $0?.nonEmpty }.joined(separator: " ")
        }

        let styledTitle = isMarkdown ? "**\(sanitizeField(title))**" : sanitizeField(title)
        let heading = joinWithSpaces(styledTitle, subtitle.map { "· " + sanitizeField($0) })
        let listLines = listItems.map {
            joinWithSpaces(isMarkdown ? "-" : nil, sanitizeField($0.label), sanitizeField($0.value))
        }
        let blocks = [heading] + paragraphs.map(sanitizeField) + [listLines.joined(separator: "\n")]
        return MarkupContent(kind: kind, value: blocks.filter { !$0.isEmpty }.joined(separator: "\n\n"))
    }
}
