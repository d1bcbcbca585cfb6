import Messages
import Model
import Query
import TerminalUI

extension Browser {
    /// Renders the whole screen. `now` determines the age of the last sync and which statuses have expired.
    package func renderFrame(now: Timestamp) -> Canvas {
        let canvases = resultsPane.appearance.avatarView.drawBatch {
            var canvas = Canvas(size: size)
            drawBody(now: now, on: &canvas)
            if layout.hasBars { drawBars(now: now, on: &canvas) }
            return [canvas]
        }
        return canvases[0]
    }

    private func drawBody(now: Timestamp, on canvas: inout Canvas) {
        let area = layout.bodyArea
        if let bodyMessage {
            Page([bodyMessage.section], width: area.width).draw(in: area, scrollOffset: 0, on: &canvas)
        } else if let overlay {
            var appearance = resultsPane.appearance
            appearance.now = now
            let page = overlay.makePage(detail: snapshot?.detail, appearance: appearance, width: area.width)
            page.draw(in: area, scrollOffset: overlay.scrollOffset, on: &canvas)
        } else {
            resultsPane.draw(now: now, on: &canvas)
        }
    }

    private func drawBars(now: Timestamp, on canvas: inout Canvas) {
        TitleBar(request: search.request, snapshot: snapshot, now: now).draw(in: layout.titleBarArea, on: &canvas)
        SearchBar(search: search, failure: loadState.failure, completeness: snapshot?.completeness).draw(
            in: layout.searchBarArea, on: &canvas)
        StatusBar(notice: notice, position: overlay == nil ? resultsPane.positionText : nil, focus: focus)
            .draw(in: layout.statusBarArea, on: &canvas)
    }

    /// The error, loading or empty-result message that replaces the body, if any.
    private var bodyMessage: Message? {
        guard overlay?.content != .help else { return nil }
        let errorMessage = search.usageError.map(Message.init) ?? loadState.failure
        guard let snapshot else { return errorMessage ?? .loading }
        // During editing, the search bar shows the error and the previous results stay visible.
        if let errorMessage, !search.isEditing { return errorMessage }
        return snapshot.sections.isEmpty && overlay == nil ? .makeNoMatchMessage(for: snapshot.search.query) : nil
    }

    private var focus: StatusBar.Focus {
        if let overlay { return overlay.content == .help ? .help : .detail }
        if search.isEditing { return isPicking ? .picker : .searchLine }
        if resultsPane.cursor.isOnHeader { return .sectionHeader }
        return .account(hasMultipleSections: resultsPane.outline.visibleSections.count > 1)
    }
}

extension Page {
    /// Draws the page clipped to `area`, with its first `scrollOffset` rows above the top edge.
    fileprivate func draw(in area: Rect, scrollOffset: Int, on canvas: inout Canvas) {
        var screenRow = -scrollOffset
        canvas.withClipping(to: area) { canvas in
            for layoutRow in layoutRows {
                draw(layoutRow, at: area.row(screenRow), on: &canvas)
                screenRow += height(of: layoutRow)
            }
        }
    }
}
