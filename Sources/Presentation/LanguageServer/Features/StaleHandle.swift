import Messages
import Model
import Ownership
import Queries

/// A handle that `ghcache check` would report, with its diagnostic and its fix.
struct StaleHandle {
    let diagnostic: Diagnostic
    private let fix: (newName: String, edit: TextEdit)?

    /// Returns the first `maxCount` stale handles in `region` that overlap or are adjacent to `byteRange`.
    static func findAll(
        in region: ParsedRegion, overlapping byteRange: ClosedRange<Int> = 0...(.max), maxCount: Int,
        using queries: QueryService
    ) throws -> [StaleHandle] {
        var validator = try queries.makeHandleValidator(for: [region.document])
        var converter = PositionConverter(region)
        var staleHandles: [StaleHandle] = []
        for mention in region.document.mentions where staleHandles.count < maxCount {
            guard byteRange.overlaps(mention.fullRange.lowerBound...mention.fullRange.upperBound) else { continue }
            let result = try validator.validateHandle(mention.handle)
            guard let problem = result.problem else { continue }
            let mentionRange = converter.convertRange(mention.fullRange)
            var nameRange = mentionRange
            nameRange.start.character += mention.fullRange.count - mention.nameRange.count
            let diagnostic = Diagnostic(
                range: mentionRange, severity: .warning, code: problem.code,
                message: problem.makeMessage(for: mention.handle))
            let fix = result.replacementName.map { newName in
                (newName, TextEdit(range: nameRange, newText: mention.form.formatName(newName)))
            }
            staleHandles.append(StaleHandle(diagnostic: diagnostic, fix: fix))
        }
        return staleHandles
    }

    /// Returns the action that replaces the handle, or nil if no ID confirms the replacement.
    func makeQuickFix(uri: String) -> CodeAction? {
        guard let fix else { return nil }
        return CodeAction(
            title: "Change to @\(fix.newName)", diagnostics: [diagnostic], edit: .init(changes: [uri: [fix.edit]]))
    }
}
