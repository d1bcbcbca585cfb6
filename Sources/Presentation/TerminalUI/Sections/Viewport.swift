/// The visible part of a page. Its scroll position is defined by an anchor, a layout row that is always visible.
package struct Viewport {
    /// A layout row and the screen row of its top edge.
    package typealias PositionedRow = (layoutRow: LayoutRow, screenRow: Int)

    package let page: Page
    package let height: Int
    package let anchor: LayoutRow
    /// The screen row of the anchor's top edge.
    package let anchorScreenRow: Int

    /// Positions `anchor` as close to `preferredScreenRow` as possible, while keeping it visible and without scrolling
    /// past either end of `page`.
    package init(_ page: Page, height: Int, anchor: LayoutRow, near preferredScreenRow: Int) {
        self.page = page
        self.height = height
        self.anchor = anchor
        let anchorHeight = page.height(of: anchor)
        let heightAbove = page.measureHeight(beyond: anchor, maxHeight: height) { page.layoutRow(before: $0) }
        let heightBelow = page.measureHeight(beyond: anchor, maxHeight: height) { page.layoutRow(after: $0) }
        // The first screen row is reserved for the pinned header.
        let minScreenRow = anchor.isHeader || height < 2 ? 0 : 1
        let visibleScreenRow = max(min(preferredScreenRow, height - anchorHeight), minScreenRow)
        anchorScreenRow = min(max(visibleScreenRow, height - anchorHeight - heightBelow), heightAbove)
    }

    /// Returns the layout rows that intersect the screen or the `margin` screen rows above and below it, in order.
    package func findVisibleRows(margin: Int = 0) -> [PositionedRow] {
        var rows: [PositionedRow] = [(anchor, anchorScreenRow)]
        var topRow = anchor
        var topEdge = anchorScreenRow
        while topEdge > -margin, let previousRow = page.layoutRow(before: topRow) {
            topRow = previousRow
            topEdge -= page.height(of: previousRow)
            rows.append((previousRow, topEdge))
        }
        rows.reverse()
        var bottomRow = anchor
        var bottomEdge = anchorScreenRow + page.height(of: anchor)
        while bottomEdge < height + margin, let nextRow = page.layoutRow(after: bottomRow) {
            rows.append((nextRow, bottomEdge))
            bottomRow = nextRow
            bottomEdge += page.height(of: nextRow)
        }
        return rows
    }

    /// Returns the screen row of `layoutRow`, or -1 if it is above the screen, or `height` if it is below the screen.
    package func findScreenRow(of layoutRow: LayoutRow) -> Int {
        for (visibleRow, screenRow) in findVisibleRows() where visibleRow == layoutRow { return screenRow }
        return layoutRow < anchor ? -1 : height
    }

    /// Returns the layout row that is displayed at `screenRow`, which may be the pinned header.
    package func findLayoutRow(atScreenRow screenRow: Int) -> LayoutRow? {
        let visibleRows = findVisibleRows()
        if screenRow == 0, let pinnedHeader = findPinnedHeader(for: visibleRows) { return pinnedHeader }
        for (layoutRow, topEdge) in visibleRows {
            if (topEdge..<topEdge + page.height(of: layoutRow)).contains(screenRow) { return layoutRow }
        }
        return nil
    }

    package func draw(in area: Rect, on canvas: inout Canvas) {
        let visibleRows = findVisibleRows()
        let pinnedHeader = findPinnedHeader(for: visibleRows)
        canvas.withClipping(to: area.inset(top: pinnedHeader == nil ? 0 : 1)) { canvas in
            for (layoutRow, screenRow) in visibleRows { page.draw(layoutRow, at: area.row(screenRow), on: &canvas) }
        }
        if let pinnedHeader { page.draw(pinnedHeader, at: area.row(0), on: &canvas) }
    }

    /// Returns the header of the topmost visible section if it has scrolled off the screen, or nil otherwise.
    private func findPinnedHeader(for visibleRows: [PositionedRow]) -> LayoutRow? {
        guard height > 1, let (topRow, _) = visibleRows.first else { return nil }
        guard !topRow.isHeader, page.sections[topRow.sectionIndex].header != nil else { return nil }
        return .header(ofSection: topRow.sectionIndex)
    }
}

extension Page {
    /// Returns the total height of the layout rows that repeated calls of `advance` reach from `startRow`, excluding
    /// `startRow`. Measuring stops as soon as the total exceeds `maxHeight`.
    fileprivate func measureHeight(beyond startRow: LayoutRow, maxHeight: Int, advance: (LayoutRow) -> LayoutRow?)
        -> Int
    {
        var currentRow = startRow
        var measuredHeight = 0
        while measuredHeight <= maxHeight, let nextRow = advance(currentRow) {
            currentRow = nextRow
            measuredHeight += height(of: nextRow)
        }
        return measuredHeight
    }
}
