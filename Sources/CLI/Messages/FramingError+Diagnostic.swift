import LanguageServer
import Text

extension FramingError: Diagnosable {
    private static let maxExcerptLength: Int = 80

    var diagnostic: Diagnostic {
        Diagnostic(
            "Invalid LSP message framing on standard input: \(cause).",
            "The client must send 'Content-Length: N', an empty line and N bytes of JSON. Restart the language server.")
    }

    private var cause: String {
        switch self {
        case .invalidHeaderLine(let line): "header line '\(Self.makeExcerpt(of: line))' is not 'Name: value'"
        case .headerLineTooLong(let maxByteCount): "a header line exceeds \(maxByteCount.withThousandsSeparators) bytes"
        case .missingContentLength: "the header has no Content-Length"
        case .invalidContentLength(let value): "Content-Length '\(Self.makeExcerpt(of: value))' is not a byte count"
        case .truncatedHeader: "the input ended inside a header"
        case .truncatedBody(let contentLength, let missingByteCount):
            "Content-Length is \(contentLength), but the input ended after \(contentLength - missingByteCount) bytes"
        }
    }

    private static func makeExcerpt(of text: String) -> String {
        text.sanitizedForTerminal.truncated(to: maxExcerptLength)
    }
}
