import FoundationEssentials

/// A response or notification to the client.
enum OutgoingMessage {
    case result(RequestID, (any Encodable)?)
    case error(RequestID?, ResponseError)
    case publishDiagnostics(PublishDiagnosticsParams)
    case showMessage(String)

    /// Returns the JSON body preceded by its `Content-Length` header.
    func encodeFrame() throws -> [UInt8] {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .withoutEscapingSlashes
        let body = try encoder.encode(self)
        return Array("Content-Length: \(body.count)\r\n\r\n".utf8) + body
    }
}

extension OutgoingMessage: Encodable {
    private enum CodingKeys: CodingKey { case jsonrpc, id, result, error, method, params, code, message }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode("2.0", forKey: .jsonrpc)
        switch self {
        case .result(let id, let result):
            try container.encode(id, forKey: .id)
            if let result {
                try container.encode(result, forKey: .result)
            } else {
                try container.encodeNil(forKey: .result)
            }
        case .error(let id, let error):
            try container.encode(id, forKey: .id)
            var errorContainer = container.nestedContainer(keyedBy: CodingKeys.self, forKey: .error)
            try errorContainer.encode(error.code, forKey: .code)
            try errorContainer.encode(error.message, forKey: .message)
        case .publishDiagnostics(let params):
            try container.encode("textDocument/publishDiagnostics", forKey: .method)
            try container.encode(params, forKey: .params)
        case .showMessage(let text):
            try container.encode("window/showMessage", forKey: .method)
            try container.encode(ShowMessageParams(message: "ghcache: " + text), forKey: .params)
        }
    }
}
