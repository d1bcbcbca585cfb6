import Model
import Ownership
import Text

/// A partly typed handle or co-author before the cursor.
struct CompletionContext: Equatable {
    enum Kind: Equatable {
        /// A handle such as `@gar`. The associated value is the form in which a completion is inserted.
        case handle(Mention.Form)
        /// A commit trailer such as `Co-authored-by: gar`.
        case coauthor(needsLeadingSpace: Bool)
    }

    private static let coauthorTrailerKey: String = "co-authored-by:"

    let kind: Kind
    /// The text in `replacementRange`.
    let typedPrefix: String
    let replacementRange: TextRange
    let format: HandleFormat

    /// Returns nil if completion does not apply at `position`, for example in an email address or in code.
    init?(at position: Position, in document: OpenDocument) {
        let linePrefix = document.text.linePrefix(before: position)
        let match = Self.parseCoauthor(in: linePrefix) ?? Self.parseHandle(in: linePrefix, format: document.format)
        guard let (kind, typedPrefix) = match, typedPrefix.utf8.count <= Limits.maxCompletionPrefixBytes else {
            return nil
        }
        let end = Position(line: position.line, character: linePrefix.utf16.count)
        let start = Position(line: end.line, character: end.character - typedPrefix.utf16.count)
        if case .handle = kind, !document.format.hasBareLogins {
            let region = document.parseRegion(containing: end.line...end.line)
            if region.document.isCode(at: region.byteOffset(of: start, in: document.text)) { return nil }
        }
        self.kind = kind
        format = document.format
        self.typedPrefix = typedPrefix
        replacementRange = TextRange(start: start, end: end)
    }

    /// The typed prefix without a leading `@` and surrounding whitespace.
    var searchText: String { String(typedPrefix.unicodeScalars.trimmingPrefix(["@"])).trimmed }

    private static func parseCoauthor(in linePrefix: Substring) -> (kind: Kind, typedPrefix: String)? {
        let unindentedLine = linePrefix.drop { $0 == " " || $0 == "\t" }
        // A trailer that already has an email address is complete.
        guard let trailerValue = unindentedLine.droppingPrefixIgnoringCase(coauthorTrailerKey),
            !trailerValue.contains("<")
        else {
            return nil
        }
        let typedPrefix = trailerValue.drop(while: \.isWhitespace)
        return (.coauthor(needsLeadingSpace: typedPrefix.count == trailerValue.count), String(typedPrefix))
    }

    private static func parseHandle(
        in linePrefix: Substring, format: HandleFormat
    ) -> (kind: Kind, typedPrefix: String)? {
        let scalars = linePrefix.unicodeScalars
        guard let atSignIndex = scalars.lastIndex(of: "@") else { return nil }
        let typedName = String(scalars[atSignIndex...].dropFirst()).lowercased()
        let nameWithoutPrefix = typedName.replacing("/" + Source.enterpriseSlugPrefix, with: "/")
        guard nameWithoutPrefix.unicodeScalars.allSatisfy(isNameScalar) else { return nil }
        let precedingText = scalars[..<atSignIndex]
        // Underscores are skipped, because they can open Markdown emphasis.
        guard precedingText.last(where: { $0 != "_" }).map(canPrecedeHandle) ?? true else { return nil }
        let form = selectMentionForm(after: Substring(precedingText), in: format)
        return (.handle(form), String(scalars[atSignIndex...]))
    }

    private static func isNameScalar(_ scalar: Unicode.Scalar) -> Bool {
        scalar.properties.isXIDContinue || "-/'’".unicodeScalars.contains(scalar)
    }

    /// Returns false if an `@` after `scalar` is part of an email address or a path. Letters of caseless scripts are
    /// allowed, because those scripts may omit the space before a handle.
    private static func canPrecedeHandle(_ scalar: Unicode.Scalar) -> Bool {
        !scalar.properties.isCased && !"0123456789./+-@\\".unicodeScalars.contains(scalar)
    }

    /// In a list of bare logins, the `@` only triggers completion and is not part of the inserted text.
    private static func selectMentionForm(after precedingText: Substring, in format: HandleFormat) -> Mention.Form {
        guard format.hasBareLogins, !precedingText.contains("#") else { return .atSign }
        if format == .securityContacts || precedingText.last == "\"" || precedingText.last == "'" { return .bareLogin }
        let isYAMLValue = precedingText.trimmed.last.map("-[,:".contains) == true
        return isYAMLValue ? .unquotedYAML : .atSign
    }
}
