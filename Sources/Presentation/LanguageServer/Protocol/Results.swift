// The result and parameter types of outgoing messages. Property names are JSON keys of the LSP specification.

/// The result of `initialize`.
struct InitializeResult: Encodable {
    struct ServerCapabilities: Encodable {
        let positionEncoding: String = "utf-16"
        let textDocumentSync: TextDocumentSyncOptions = .init()
        let completionProvider: CompletionOptions = .init()
        let hoverProvider: Bool = true
        let codeActionProvider: [String: [String]] = ["codeActionKinds": [CodeAction.quickFixKind]]
    }

    struct TextDocumentSyncOptions: Encodable {
        let openClose: Bool = true
        /// The value 2 is `TextDocumentSyncKind.Incremental`.
        let change: Int = 2
    }

    struct CompletionOptions: Encodable {
        /// Editors close the completion menu at `/`, `-` and space, which occur in a handle or before a co-author.
        let triggerCharacters: [String] = ["@", "/", "-", " "]
        let resolveProvider: Bool = true
    }

    let capabilities: ServerCapabilities = .init()
    let serverInfo: [String: String]
}

/// A replacement of `range` with `newText`.
struct TextEdit: Equatable, Codable {
    var range: TextRange
    var newText: String
}

/// Markdown or plain text for the client to display.
struct MarkupContent: Equatable, Codable {
    enum Kind: String, Codable {
        case markdown, plaintext

        /// Selects the first supported entry of the client's `formats`, or `plaintext` if there is none.
        init(preferring formats: [String]?) { self = formats?.lazy.compactMap(Kind.init).first ?? .plaintext }
    }

    var kind: Kind
    var value: String
}

/// The result of `textDocument/hover`.
struct Hover: Encodable {
    var contents: MarkupContent
    var range: TextRange
}

/// The result of `textDocument/completion`.
struct CompletionList: Encodable {
    /// The client must send a new request on every keystroke, because its own filter would drop name and fuzzy matches.
    let isIncomplete: Bool = true
    var items: [CompletionItem]
}

/// An entry of the completion menu.
struct CompletionItem: Codable {
    /// Identifies the item's account or team in a later `completionItem/resolve` request.
    struct HandleData: Codable {
        var name: String
        var id: Int?
    }

    /// The value of `CompletionItemKind.Reference`.
    static let referenceKind: Int = 18
    /// The value of `CompletionItemKind.Module`.
    static let moduleKind: Int = 9

    var label: String
    var kind: Int?
    var detail: String?
    var documentation: MarkupContent?
    var sortText: String?
    var filterText: String?
    var textEdit: TextEdit?
    var data: HandleData?
}

/// An error, warning or note for a range of a document.
struct Diagnostic: Equatable, Encodable {
    enum Severity: Int, Encodable {
        case error = 1
        case warning, information
    }

    let source: String = "ghcache"
    var range: TextRange
    var severity: Severity
    var code: String?
    var message: String
}

/// The parameters of `textDocument/publishDiagnostics`.
struct PublishDiagnosticsParams: Encodable {
    var uri: String
    var version: Int?
    var diagnostics: [Diagnostic]
}

/// A quick fix in the result of `textDocument/codeAction`.
struct CodeAction: Encodable {
    struct WorkspaceEdit: Encodable {
        /// The edits, keyed by document URI.
        var changes: [String: [TextEdit]]
    }

    static let quickFixKind: String = "quickfix"

    let kind: String = quickFixKind
    let isPreferred: Bool = true
    var title: String
    var diagnostics: [Diagnostic]
    var edit: WorkspaceEdit
}

/// The parameters of `window/showMessage`.
struct ShowMessageParams: Encodable {
    /// The value 2 is `MessageType.Warning`.
    let type: Int = 2
    var message: String
}
