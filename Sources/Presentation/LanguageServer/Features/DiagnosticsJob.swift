import Messages
import Model
import Ownership
import Queries
import Text

/// Computes the diagnostics of a document snapshot. A job shares no mutable state, so it can run on any thread.
struct DiagnosticsJob: Sendable {
    /// The diagnostics of a job, and the parse results that later requests can reuse.
    struct Output: Sendable {
        let uri: String
        let fullParse: ParsedRegion
        let parseRestartLines: [Int]
        let syntaxDiagnostics: [Diagnostic]
        /// The diagnostics for stale handles, or the error of the cache query.
        let handleDiagnostics: Result<[Diagnostic], any Error>
    }

    private let uri: String
    private let path: String
    private let text: TextBuffer
    private let cachedParse: ParsedRegion?
    private let cachePath: String

    init(_ document: OpenDocument, cachePath: String) {
        uri = document.uri
        path = document.path
        text = document.text
        cachedParse = document.fullParse
        self.cachePath = cachePath
    }

    func run(at now: Timestamp) -> Output {
        let fullParse = cachedParse ?? ParsedRegion(0..<text.lineCount, of: text, path: path)
        return Output(
            uri: uri, fullParse: fullParse, parseRestartLines: fullParse.findParseRestartLines(),
            syntaxDiagnostics: Self.makeSyntaxDiagnostics(for: fullParse),
            handleDiagnostics: Result { try makeHandleDiagnostics(for: fullParse, at: now) })
    }

    private func makeHandleDiagnostics(for region: ParsedRegion, at now: Timestamp) throws -> [Diagnostic] {
        let maxCount = Limits.maxStaleHandleCount
        var diagnostics = try CacheReader(path: cachePath).withReadTransaction(at: now) { queries, _ in
            try StaleHandle.findAll(in: region, maxCount: maxCount + 1, using: queries).map(\.diagnostic)
        }
        if diagnostics.count > maxCount {
            let message =
                "Only the first \(maxCount.withThousandsSeparators) stale handles are shown. "
                + "To list all, run 'ghcache check'."
            let firstOmittedRange = diagnostics.removeLast().range
            diagnostics.append(Diagnostic(range: firstOmittedRange, severity: .information, message: message))
        }
        return diagnostics
    }

    private static func makeSyntaxDiagnostics(for region: ParsedRegion) -> [Diagnostic] {
        var converter = PositionConverter(region)
        return region.document.parseErrors.map { error in
            let token = region.document.bytes.dropFirst(error.offset).prefix { !$0.isSpaceOrControl }
            return Diagnostic(range: converter.convertRange(token.indices), severity: .error, message: error.message)
        }
    }
}
