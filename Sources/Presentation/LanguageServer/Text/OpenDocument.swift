import FoundationEssentials
import Ownership

/// The server's copy of a document that is open in the client.
final class OpenDocument {
    /// The delay between the last edit and diagnostics, which avoids warnings for partly typed handles.
    static let debounceInterval: Duration = .milliseconds(150)

    let uri: String
    let path: String
    private(set) var version: Int?
    private(set) var text: TextBuffer = TextBuffer("")
    /// The reason that `text` may differ from the client's text. Only a full-text update clears this error.
    private(set) var syncError: ResponseError?
    /// The parsed full text, or nil if it has not been parsed since the last change.
    private(set) var fullParse: ParsedRegion?
    /// The lines at which parsing can start. They come from the last full parse and are adjusted for later edits.
    private var parseRestartLines: [Int] = []
    /// The edits since the running diagnostics job started, or nil if no job is running.
    private var editsDuringJob: [LineEdit]?

    /// The time at which diagnostics are recomputed, or nil if no job is scheduled.
    var diagnosticsDueTime: ContinuousClock.Instant?
    /// The diagnostics that were published for the current text, or nil if none were published.
    var publishedDiagnostics: [Diagnostic]?
    /// Whether the client is displaying diagnostics for stale handles, possibly from an earlier version.
    var hasHandleDiagnostics: Bool = false

    init(uri: String) {
        self.uri = uri
        path = URL(string: uri)?.path(percentEncoded: false) ?? uri
    }

    var format: HandleFormat { HandleFormat(path: path) }

    /// Applies `changes` in order. Incremental changes are ignored while `syncError` is set.
    func applyChanges(_ changes: [ContentChange], version: Int?) throws(ResponseError) {
        self.version = version
        fullParse = nil
        publishedDiagnostics = nil
        var rewrittenByteCount = 0
        for change in changes {
            guard rewrittenByteCount <= Limits.maxRewrittenBytesPerChange else { throw .tooManyEdits }
            if let range = change.range {
                guard syncError == nil else { continue }
                rewrittenByteCount += try replaceRange(range, with: change.text)
            } else {
                replaceText(with: TextBuffer(change.text))
            }
            guard text.byteCount <= Limits.maxDocumentBytes, text.lineCount <= Limits.maxDocumentLineCount else {
                throw .documentTooLarge
            }
        }
    }

    /// Discards the text and sets `syncError`, because edits computed from stale text would have wrong ranges.
    func invalidate(error: ResponseError) {
        replaceText(with: TextBuffer(""))
        syncError = error
        fullParse = nil
        publishedDiagnostics = nil
        diagnosticsDueTime = nil
        hasHandleDiagnostics = false
    }

    func beginDiagnosticsJob() {
        diagnosticsDueTime = nil
        editsDuringJob = []
    }

    /// Stores the parse results of a job, and returns whether the text is unchanged since the job started.
    ///
    /// `parseRestartLines` is stored even if the text has changed. Otherwise a document would have no restart lines
    /// during continuous typing.
    func endDiagnosticsJob(fullParse: ParsedRegion, parseRestartLines: [Int]) -> Bool {
        guard let edits = editsDuringJob else { return false }
        editsDuringJob = nil
        self.parseRestartLines = edits.reduce(parseRestartLines) { lines, edit in edit.adjustLines(lines) }
        if edits.isEmpty { self.fullParse = fullParse }
        return edits.isEmpty
    }

    /// Parses `lineRange`, extended to the nearest restart lines.
    func parseRegion(containing lineRange: ClosedRange<Int>) -> ParsedRegion {
        // A `CODEOWNERS` rule does not depend on other lines.
        if format == .codeOwners { return ParsedRegion(Range(lineRange), of: text, path: path) }
        let startLine = parseRestartLines.last { $0 <= lineRange.lowerBound } ?? 0
        let endLine = parseRestartLines.first { $0 > lineRange.upperBound } ?? text.lineCount
        if let fullParse, fullParse.lineRange == startLine..<endLine { return fullParse }
        return ParsedRegion(startLine..<endLine, of: text, path: path)
    }

    /// Applies one edit and returns its cost in rewritten bytes. Shifting ten lines costs as much as one byte.
    private func replaceRange(_ range: TextRange, with newText: String) throws(ResponseError) -> Int {
        let oldLineCount = text.lineCount
        let replacedLines = try text.replaceRange(range, with: newText)
        let lineCountDelta = text.lineCount - oldLineCount
        recordEdit(LineEdit(replacedLines: replacedLines, lineCountDelta: lineCountDelta))
        let writtenLines = replacedLines.lowerBound..<replacedLines.upperBound + lineCountDelta
        let shiftedLineCount = lineCountDelta == 0 ? 0 : oldLineCount - replacedLines.upperBound
        return text.byteCount(ofLines: writtenLines) + shiftedLineCount / 10
    }

    /// Replaces the full text. Restart lines in the common prefix and suffix of the two texts remain valid.
    private func replaceText(with newText: TextBuffer) {
        let prefixLineCount = zip(text.lines, newText.lines).prefix { $0 == $1 }.count
        let linePairsFromEnd = zip(
            text.lines[prefixLineCount...].reversed(), newText.lines[prefixLineCount...].reversed())
        let suffixLineCount = linePairsFromEnd.prefix { $0 == $1 }.count
        let replacedLines = prefixLineCount..<text.lineCount - suffixLineCount
        recordEdit(LineEdit(replacedLines: replacedLines, lineCountDelta: newText.lineCount - text.lineCount))
        text = newText
        syncError = nil
    }

    private func recordEdit(_ edit: LineEdit) {
        parseRestartLines = edit.adjustLines(parseRestartLines)
        editsDuringJob?.append(edit)
    }
}

/// The effect of an edit on line indices.
private struct LineEdit {
    let replacedLines: Range<Int>
    let lineCountDelta: Int

    /// Returns the indices of `lines` after the edit, without the lines that the edit replaced.
    func adjustLines(_ lines: [Int]) -> [Int] {
        lines.filter { !replacedLines.contains($0) }.map { $0 < replacedLines.lowerBound ? $0 : $0 + lineCountDelta }
    }
}
