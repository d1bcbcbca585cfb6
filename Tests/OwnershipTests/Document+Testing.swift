import Model
import Ownership

/// Parses `text` as the file at `path`, with `leads` defined as an `OWNERS` alias.
func parseDocument(_ text: String, path: String) -> Document {
    Document(path: path, bytes: Array(text.utf8), aliases: ["leads"])
}

extension Document {
    /// The mentions as space-separated `LINE:NAME` entries, each followed by `#ID` if the file specifies an ID.
    var mentionSummary: String {
        var converter = TextLocationConverter(bytes)
        let entries = mentions.map { mention in
            let line = converter.location(of: mention.nameRange.lowerBound).line
            let idSuffix = mention.handle.accountID.map { "#\($0)" } ?? ""
            return "\(line):\(mention.handle.name)\(idSuffix)"
        }
        return entries.joined(separator: " ")
    }

    var errorLineNumbers: [Int] {
        var converter = TextLocationConverter(bytes)
        return parseErrors.map { converter.location(of: $0.offset).line }
    }
}
