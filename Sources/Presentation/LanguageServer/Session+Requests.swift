import Model
import Ownership
import Queries

extension Session {
    func handleCompletion(_ params: TextDocumentPositionParams) throws(ResponseError) -> CompletionList? {
        let document = try requireDocument(params.textDocument, containing: params.position)
        guard let context = CompletionContext(at: params.position, in: document) else { return nil }
        let provider = CompletionProvider(context: context, shouldAppendDetailToLabel: client?.clientName == "helix")
        let items = queryCache { queries, _ in try provider.makeItems(using: queries) }
        return CompletionList(items: items ?? [])
    }

    /// Returns `item` with the hover card of its account or team as its documentation.
    func handleCompletionResolve(_ item: CompletionItem) -> CompletionItem {
        guard let handleData = item.data else { return item }
        let card = loadHoverCard(for: Handle(handleData.name, accountID: handleData.id))
        var resolvedItem = item
        resolvedItem.documentation = card?.render(as: .init(preferring: client?.completionItem?.documentationFormat))
        return resolvedItem
    }

    func handleHover(_ params: TextDocumentPositionParams) throws(ResponseError) -> Hover? {
        let document = try requireDocument(params.textDocument, containing: params.position)
        let region = document.parseRegion(containing: params.position.line...params.position.line)
        let offset = region.byteOffset(of: params.position, in: document.text)
        // In insert mode the cursor is one byte past the handle that the user has just typed.
        guard let mention = region.document.mention(at: offset) ?? region.document.mention(at: offset - 1),
            let card = loadHoverCard(for: mention.handle)
        else { return nil }
        var converter = PositionConverter(region)
        let contents = card.render(as: .init(preferring: client?.hover?.contentFormat))
        return Hover(contents: contents, range: converter.convertRange(mention.fullRange))
    }

    func handleCodeAction(_ params: CodeActionParams) throws(ResponseError) -> [CodeAction] {
        let range = params.range
        let document = try requireDocument(params.textDocument, containing: range.start)
        guard range.start <= range.end, range.end.character >= 0 else { throw .positionOutOfBounds(range.end) }
        guard params.context?.only?.contains(CodeAction.quickFixKind) ?? true else { return [] }
        let end = min(range.end, Position(line: document.text.lineCount - 1, character: .max))
        let region = document.parseRegion(containing: range.start.line...end.line)
        let startOffset = region.byteOffset(of: range.start, in: document.text)
        let endOffset = region.byteOffset(of: end, in: document.text)
        let staleHandles = queryCache { queries, _ in
            try StaleHandle.findAll(
                in: region, overlapping: startOffset...endOffset, maxCount: Limits.maxStaleHandleCount, using: queries)
        }
        return staleHandles?.compactMap { $0.makeQuickFix(uri: document.uri) } ?? []
    }

    private func requireDocument(_ identifier: TextDocumentIdentifier, containing position: Position)
        throws(ResponseError) -> OpenDocument
    {
        let document = try workspace.requireDocument(uri: identifier.uri)
        try document.text.validatePosition(position)
        return document
    }

    private func loadHoverCard(for handle: Handle) -> HoverCard? {
        queryCache { queries, _ in try HoverCard(for: handle, using: queries) }
    }
}
