import Model
import Query
import Text

extension SourceError: UsageErrorConvertible {
    package var usageError: UsageError {
        switch self {
        case .unknownKind(let name): UsageError(unknown: "source kind", name, choices: Source.Kind.allNames)
        case .invalidTarget(let target, let kind):
            UsageError("Invalid source '\(kind.rawValue):\(target)'.", fix: "Use the form \(kind.syntaxExample).")
        case .ambiguous(let text, let candidates):
            UsageError("Ambiguous source '\(text)'.", fix: "Use \(candidates.map(\.name).joinedAsList("or")).")
        case .invalidLogin(let text):
            UsageError(
                "Invalid login '\(text)'.",
                fix: "To search, run: ghcache query \(Self.makeSearchTerm(for: text).shellQuoted)")
        }
    }

    /// Returns `text`, as a quoted phrase if a part of it could be read as a qualifier or an option.
    private static func makeSearchTerm(for text: String) -> String {
        text.contains(":") || text.hasPrefix("-") ? Query.makePhraseTerm(text) : text
    }
}
