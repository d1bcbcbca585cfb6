import Messages
import Model
import Query
import TerminalUI
import Text

/// The browser's search request, and the search line from which its query is parsed.
struct SearchState {
    /// The state that `cancelEditing()` restores.
    private struct Checkpoint {
        let text: String
        let query: Query
        let cursor: Cursor
    }

    private(set) var request: SearchRequest
    private(set) var editor: LineEditor
    /// The reason why `text` does not parse, or nil if it is a valid query.
    private(set) var usageError: UsageError?
    /// The state before the current edit, or nil if the search line is not being edited.
    private var checkpoint: Checkpoint?

    init(_ request: SearchRequest) {
        self.request = request
        editor = LineEditor(request.query.text, maxByteCount: Query.maxByteCount)
    }

    var text: String { editor.text }
    var isEditing: Bool { checkpoint != nil }

    /// Whether the insertion point is at the start of the line or follows a space.
    var isAtStartOfTerm: Bool { editor.textBeforeCursor.isEmpty || editor.textBeforeCursor.last == " " }

    /// Gives the search line the focus. `cancelEditing()` returns `cursor`.
    mutating func beginEditing(savingCursor cursor: Cursor) {
        checkpoint = Checkpoint(text: text, query: request.query, cursor: cursor)
        // The space makes the next input a new term.
        if !text.isEmpty && text.last != " " { _ = editor.handleKey(.character(" ")) }
    }

    /// Ends editing and keeps the edited query.
    mutating func endEditing() { checkpoint = nil }

    /// Ends editing and restores the previous query. Returns the saved cursor, or nil if no edit was in progress.
    mutating func cancelEditing() -> Cursor? {
        guard let checkpoint else { return nil }
        replaceText(checkpoint.text)
        request.query = checkpoint.query
        endEditing()
        return checkpoint.cursor
    }

    /// Passes `key` to the line editor and updates the query. Returns false if `key` is not an editing key.
    mutating func handleEditingKey(_ key: Key) -> Bool {
        let oldText = text
        guard editor.handleKey(key) else { return false }
        if text != oldText { parseText() }
        return true
    }

    mutating func clearText() { replaceText("") }

    mutating func cycleGrouping() {
        let groupings: [Grouping?] = [nil] + Grouping.allCases
        request.grouping = groupings.cyclicElement(after: request.grouping)
    }

    mutating func cycleSort() {
        let sorts: [SortField?] = [nil] + SortField.allCases
        request.sort = sorts.cyclicElement(after: request.sort)
    }

    mutating func reverseOrder() { request.isReversed.toggle() }

    private mutating func replaceText(_ newText: String) {
        editor = LineEditor(newText, maxByteCount: Query.maxByteCount)
        parseText()
    }

    /// Updates the query from `text`. An invalid last term, such as an incomplete qualifier, is ignored. An error in
    /// an earlier term leaves the query unchanged.
    private mutating func parseText() {
        var parsedQuery: Query?
        do {
            parsedQuery = try Query(parsing: [text])
            usageError = nil
        } catch {
            usageError = error.usageError
            let completeTerms = text.split(separator: " ").dropLast().joined(separator: " ")
            // `usageError` already reports that the text is invalid, so a second parse error adds nothing.
            parsedQuery = try? Query(parsing: [completeTerms])
        }
        if let parsedQuery, parsedQuery.terms != request.query.terms { request.query = parsedQuery }
    }
}
