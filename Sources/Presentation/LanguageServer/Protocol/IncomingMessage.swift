import FoundationEssentials

/// A message from the client.
struct IncomingMessage {
    /// The method and parameters of a message, or the reason that they could not be decoded.
    enum Payload {
        case initialize(InitializeParams)
        case initialized, shutdown, exit
        case didOpen(DidOpenTextDocumentParams)
        case didChange(DidChangeTextDocumentParams)
        case didClose(TextDocumentParams)
        case completion(TextDocumentPositionParams)
        case completionResolve(CompletionItem)
        case hover(TextDocumentPositionParams)
        case codeAction(CodeActionParams)
        case unknownMethod(String)
        case invalidParams(ResponseError)
        /// A `didOpen` or `didChange` notification with invalid parameters. `uri` is nil if it cannot be decoded.
        case invalidTextUpdate(ResponseError, uri: String?)
        /// A message that is neither a request nor a notification. It gets an error response even without an `id`.
        case invalidMessage(ResponseError)
        /// A response. The server sends no requests, so it ignores responses.
        case response
    }

    /// The request ID, or nil for a notification.
    var id: RequestID?
    var payload: Payload
}

extension IncomingMessage {
    init(_ frame: FrameReader.Frame) {
        switch frame {
        case .body(let bytes):
            // Invalid UTF-8 is repaired first, because editors send a file's bytes without validating them.
            let json = String(decoding: bytes, as: UTF8.self)
            let message = try? JSONDecoder().decode(Self.self, from: Data(json.utf8))
            self = message ?? Self(id: nil, payload: .invalidMessage(.invalidJSON))
        case .oversized: self.init(id: nil, payload: .invalidMessage(.messageTooLarge))
        }
    }
}

extension IncomingMessage: Decodable {
    private enum CodingKeys: CodingKey { case id, method, params, result, error }

    /// Decodes any JSON value. A decoding error is stored in `payload`, so that the response can include `id`.
    init(from decoder: any Decoder) {
        self.init(id: nil, payload: .invalidMessage(.invalidRequest))
        guard let container = try? decoder.container(keyedBy: CodingKeys.self) else { return }
        do { id = try container.decodeIfPresent(RequestID.self, forKey: .id) } catch { return }
        guard let method = try? container.decode(String.self, forKey: .method) else {
            if container.contains(.result) || container.contains(.error) { payload = .response }
            return
        }
        let isTextUpdate = method == "textDocument/didOpen" || method == "textDocument/didChange"
        if isTextUpdate, id != nil {
            payload = .invalidMessage(.notificationWithID)
            return
        }
        func decodeParams<Params: Decodable>() throws -> Params { try container.decode(Params.self, forKey: .params) }
        do {
            payload =
                switch method {
                case "initialize": .initialize(try decodeParams())
                case "initialized": .initialized
                case "shutdown": .shutdown
                case "exit": .exit
                case "textDocument/didOpen": .didOpen(try decodeParams())
                case "textDocument/didChange": .didChange(try decodeParams())
                case "textDocument/didClose": .didClose(try decodeParams())
                case "textDocument/completion": .completion(try decodeParams())
                case "completionItem/resolve": .completionResolve(try decodeParams())
                case "textDocument/hover": .hover(try decodeParams())
                case "textDocument/codeAction": .codeAction(try decodeParams())
                default: .unknownMethod(method)
                }
        } catch {
            let paramsError = ResponseError.invalidParams(method: method, field: Self.formatCodingPath(of: error))
            if isTextUpdate {
                let documentParams: TextDocumentParams? = try? decodeParams()
                payload = .invalidTextUpdate(paramsError, uri: documentParams?.uri)
            } else {
                payload = .invalidParams(paramsError)
            }
        }
    }

    /// Returns the path of the field that caused `error`, such as `params.position.line`.
    private static func formatCodingPath(of error: any Error) -> String {
        let codingPath: [any CodingKey] =
            switch error as? DecodingError {
            case .keyNotFound(let key, let context): context.codingPath + [key]
            case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
                context.codingPath
            default: []
            }
        guard !codingPath.isEmpty else { return "params" }
        return codingPath.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: ".")
    }
}
