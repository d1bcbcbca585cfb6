import Text

/// The reason that the server cannot handle a message.
enum ResponseError: Error, Equatable {
    case invalidJSON, messageTooLarge, invalidRequest, notificationWithID
    case notInitialized, alreadyInitialized, alreadyShutDown
    case methodNotFound(String)
    case invalidParams(method: String, field: String)
    case documentNotOpen, outOfSync, tooManyEdits, documentTooLarge, workspaceTooLarge, uriTooLong
    case positionOutOfBounds(Position)

    private static let maxMethodNameLength: Int = 80

    /// The error code that JSON-RPC or LSP defines for this error.
    var code: Int {
        switch self {
        case .invalidJSON: -32700
        case .messageTooLarge, .invalidRequest, .notificationWithID, .alreadyInitialized, .alreadyShutDown: -32600
        case .methodNotFound: -32601
        case .invalidParams, .documentNotOpen, .uriTooLong, .positionOutOfBounds: -32602
        case .notInitialized: -32002
        case .outOfSync, .tooManyEdits, .documentTooLarge, .workspaceTooLarge: -32803
        }
    }

    var message: String {
        switch self {
        case .invalidJSON: "The LSP message is not valid JSON."
        case .messageTooLarge: "The LSP message is larger than \(Limits.maxMessageBytes >> 20) MB and was skipped."
        case .invalidRequest:
            "Invalid request: expected an object with a 'method' and an optional integer or string 'id'."
        case .notificationWithID: "Invalid request: the method is a notification and must not have an 'id'."
        case .notInitialized: "The server is not initialized. Send 'initialize' first."
        case .alreadyInitialized: "The server is already initialized."
        case .alreadyShutDown: "The server is shut down and accepts only 'exit'."
        case .methodNotFound(let method):
            "Unknown method '\(String(method.unicodeScalars.prefix(Self.maxMethodNameLength)).sanitizedForTerminal)'."
        case .invalidParams(let method, let field): "Invalid params for \(method): '\(field)' is missing or invalid."
        case .documentNotOpen: "The document is not open. Send textDocument/didOpen first."
        case .outOfSync: "The server's copy of the text may be out of sync. Close and reopen the affected documents."
        case .tooManyEdits:
            "One change rewrote more than \(Limits.maxRewrittenBytesPerChange >> 20) MB. Close and reopen the document."
        case .documentTooLarge:
            "The document exceeds \(Limits.maxDocumentBytes >> 20) MB or "
                + "\(Limits.maxDocumentLineCount.withThousandsSeparators) lines. "
                + "To validate its handles, run 'ghcache check'."
        case .workspaceTooLarge:
            "More than \(Limits.maxOpenDocumentCount.withThousandsSeparators) documents or "
                + "\(Limits.maxTotalDocumentBytes >> 20) MB are open. Close other documents and reopen this one."
        case .uriTooLong: "The document URI is longer than \(Limits.maxURIBytes.withThousandsSeparators) bytes."
        case .positionOutOfBounds(let position):
            "Line \(position.line), character \(position.character) is outside the document."
        }
    }
}
