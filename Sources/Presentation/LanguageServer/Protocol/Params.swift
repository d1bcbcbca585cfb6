// The parameter types of incoming messages. Names follow the LSP specification, and unused fields are omitted.

/// The parameters of `initialize`, flattened to the client capabilities that the server uses.
struct InitializeParams: Decodable {
    struct ClientCapabilities: Decodable {
        var textDocument: TextDocumentCapabilities?
    }

    struct TextDocumentCapabilities: Decodable {
        var hover: HoverCapabilities?
        var completion: CompletionCapabilities?
    }

    struct HoverCapabilities: Decodable {
        var contentFormat: [String]?
    }

    struct CompletionCapabilities: Decodable {
        var completionItem: CompletionItemCapabilities?
    }

    struct CompletionItemCapabilities: Decodable {
        var documentationFormat: [String]?
    }

    var hover: HoverCapabilities?
    var completionItem: CompletionItemCapabilities?
    var clientName: String?

    private enum CodingKeys: CodingKey { case capabilities, clientInfo, name }

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        // A field that fails to decode counts as absent, because Lua and Lisp clients encode `{}` as `[]` or `null`.
        let capabilities = try? container.decode(ClientCapabilities.self, forKey: .capabilities)
        let clientInfo = try? container.nestedContainer(keyedBy: CodingKeys.self, forKey: .clientInfo)
        clientName = try? clientInfo?.decode(String.self, forKey: .name)
        hover = capabilities?.textDocument?.hover
        completionItem = capabilities?.textDocument?.completion?.completionItem
    }
}

/// The URI of a document, with its version if the message includes one.
struct TextDocumentIdentifier: Decodable {
    var uri: String
    var version: Int?
}

/// The parameters of `textDocument/didClose`, which are also a subset of every other document message's.
struct TextDocumentParams: Decodable {
    var textDocument: TextDocumentIdentifier

    var uri: String { textDocument.uri }
}

/// The parameters of `textDocument/didOpen`.
struct DidOpenTextDocumentParams: Decodable {
    struct TextDocumentItem: Decodable {
        var uri: String
        var version: Int?
        var text: String
    }

    var textDocument: TextDocumentItem
}

/// The parameters of `textDocument/didChange`.
struct DidChangeTextDocumentParams: Decodable {
    var textDocument: TextDocumentIdentifier
    var contentChanges: [ContentChange]
}

/// One edit in a `textDocument/didChange` notification.
struct ContentChange: Decodable {
    /// The range to replace, or nil if `text` is the full text of the document.
    var range: TextRange?
    var text: String
}

/// The parameters of `textDocument/completion` and `textDocument/hover`.
struct TextDocumentPositionParams: Decodable {
    var textDocument: TextDocumentIdentifier
    var position: Position
}

/// The parameters of `textDocument/codeAction`.
struct CodeActionParams: Decodable {
    struct Context: Decodable {
        /// The code action kinds that the client requests, or nil for all kinds.
        var only: [String]?
    }

    var textDocument: TextDocumentIdentifier
    var range: TextRange
    var context: Context?
}
