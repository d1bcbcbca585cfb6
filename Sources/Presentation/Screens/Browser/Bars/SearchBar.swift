import Messages
import Model
import TerminalUI
import Text

/// The browser's second row: the search text, an error or a placeholder during editing, and the reasons that the
/// result may be incomplete.
struct SearchBar {
    let search: SearchState
    /// The error of the last load, if it failed.
    let failure: Message?
    let completeness: Completeness?

    func draw(in area: Rect, on canvas: inout Canvas) {
        let line = makeLine(width: area.width)
        canvas.write(line, in: area)
        // The warning is truncated instead of omitted, so that a narrow terminal still shows that there is one.
        let availableWidth = area.width - line.displayWidth - 2
        guard availableWidth > 0, let warning = completeness?.summaries.joined(separator: "; ").nonEmpty else { return }
        canvas.write([Span("! " + warning, .warning)].truncated(to: availableWidth), in: area, .right)
    }

    private func makeLine(width: Int) -> Line {
        let prompt = Span("/ ", .accent)
        guard search.isEditing else {
            return search.text.isEmpty ? [Span("/ to search", .dim)] : [prompt, Span(search.text)]
        }
        var line = [prompt] + search.editor.renderLine(maxWidth: width - 3)
        let placeholder = search.text.isEmpty ? "name, login, location…" : nil
        if let hint = search.usageError?.fix ?? failure?.title ?? placeholder { line.append(Span(" " + hint, .dim)) }
        return line
    }
}
