/// The set of open documents.
struct Workspace {
    private var documentsByURI: [String: OpenDocument] = [:]

    /// The URIs of the documents that are in sync with the client, in sorted order.
    var synchronizedURIs: [String] { documentsByURI.values.filter { $0.syncError == nil }.map(\.uri).sorted() }

    /// The document with the earliest `diagnosticsDueTime`, or nil if no diagnostics are scheduled.
    var nextScheduledDocument: (document: OpenDocument, dueTime: ContinuousClock.Instant)? {
        documentsByURI.values.lazy
            .compactMap { document in document.diagnosticsDueTime.map { (document: document, dueTime: $0) } }
            .min { $0.dueTime < $1.dueTime }
    }

    func findDocument(uri: String) -> OpenDocument? { documentsByURI[uri] }

    /// Returns the document with `uri`. Throws if it is not open or is out of sync.
    func requireDocument(uri: String) throws(ResponseError) -> OpenDocument {
        guard let document = documentsByURI[uri] else { throw .documentNotOpen }
        if let syncError = document.syncError { throw syncError }
        return document
    }

    mutating func openDocument(
        _ item: DidOpenTextDocumentParams.TextDocumentItem, diagnosticsDueTime: ContinuousClock.Instant
    ) throws(ResponseError) {
        guard item.uri.utf8.count <= Limits.maxURIBytes else { throw .uriTooLong }
        guard documentsByURI[item.uri] != nil || documentsByURI.count < Limits.maxOpenDocumentCount else {
            throw .workspaceTooLarge
        }
        documentsByURI[item.uri] = OpenDocument(uri: item.uri)
        let params = DidChangeTextDocumentParams(
            textDocument: .init(uri: item.uri, version: item.version), contentChanges: [.init(text: item.text)])
        try changeDocument(params, diagnosticsDueTime: diagnosticsDueTime)
    }

    func changeDocument(_ params: DidChangeTextDocumentParams, diagnosticsDueTime: ContinuousClock.Instant)
        throws(ResponseError)
    {
        guard let document = documentsByURI[params.textDocument.uri] else { throw .documentNotOpen }
        try document.applyChanges(params.contentChanges, version: params.textDocument.version)
        let totalByteCount = documentsByURI.values.reduce(0) { $0 + $1.text.byteCount }
        guard totalByteCount <= Limits.maxTotalDocumentBytes else { throw .workspaceTooLarge }
        if document.syncError == nil { document.diagnosticsDueTime = diagnosticsDueTime }
    }

    mutating func closeDocument(uri: String) { documentsByURI[uri] = nil }

    /// Schedules diagnostics for every document that is in sync and has no earlier schedule.
    func scheduleAllDiagnostics(dueTime: ContinuousClock.Instant) {
        for document in documentsByURI.values where document.syncError == nil {
            document.diagnosticsDueTime = document.diagnosticsDueTime ?? dueTime
        }
    }
}
