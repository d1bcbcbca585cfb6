import Model
import Text

/// A `--format` string with `{field}` placeholders. `\t`, `\n`, `\\`, `{{` and `}}` are escape sequences.
package struct LineTemplate<Record: Exportable> {
    /// Each closure renders one literal or one placeholder.
    private var segments: [(Record) -> String] = []
    private(set) var fieldNames: [String] = []

    package init(_ text: String) throws(UsageError) {
        let escapes = ["\\t": "\t", "\\n": "\n", "\\\\": "\\", "{{": "{", "}}": "}"]
        var unparsedText = text[...]
        while let character = unparsedText.first {
            if let literal = escapes[String(unparsedText.prefix(2))] {
                segments.append { _ in literal }
                unparsedText = unparsedText.dropFirst(2)
            } else if character == "{" {
                guard let closingBraceIndex = unparsedText.firstIndex(of: "}") else {
                    throw UsageError(
                        "Invalid format '\(text)': unclosed '{'.",
                        fix: "Add the closing '}', or write {{ for a literal brace.")
                }
                let field = try Record.parseField(String(unparsedText[..<closingBraceIndex].dropFirst()))
                segments.append { field.getValue($0).plainText }
                unparsedText = unparsedText[closingBraceIndex...].dropFirst()
                fieldNames.append(field.name)
            } else {
                segments.append { _ in String(character) }
                unparsedText = unparsedText.dropFirst()
            }
        }
        guard !fieldNames.isEmpty else {
            let suggestion = SpellChecker.findClosestMatch(to: text, among: ["json", "jsonl", "csv", "tsv"]).map {
                "Did you mean --\($0)?"
            }
            throw UsageError(
                "Invalid format '\(text)': expected at least one {field} placeholder.",
                fix: suggestion ?? "Use a format such as '{login}\\t{id}'.")
        }
    }

    package func renderLine(for record: Record) -> String { segments.reduce(into: "") { $0 += $1(record) } }
}
