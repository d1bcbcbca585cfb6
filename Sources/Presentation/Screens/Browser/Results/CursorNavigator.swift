import Query
import TerminalUI

/// Computes where the cursor moves in a viewport. A `step` is -1 (up or left) or 1 (down or right), and a method
/// returns nil if the cursor cannot move.
struct CursorNavigator {
    /// The viewport, whose anchor is the layout row of `cursor`.
    let viewport: Viewport
    let outline: SectionOutline
    let cursor: Cursor

    private var page: Page { viewport.page }
    private var sectionIndex: Int { viewport.anchor.sectionIndex }

    /// Whether the cursor's section has one account per layout row.
    var isInSingleColumn: Bool { page.columnRanges(ofSection: sectionIndex).count == 1 }

    /// Finds the adjacent layout row. Unless `stopsOnHeaders` is true, the headers of expanded sections are skipped.
    func findVerticalTarget(step: Int, stopsOnHeaders: Bool) -> Cursor? {
        let layoutRows = sequence(
            first: viewport.anchor, next: step > 0 ? page.layoutRow(after:) : page.layoutRow(before:))
        let targetRow = layoutRows.dropFirst().first { layoutRow in
            guard layoutRow.isHeader else { return !page.itemIndices(in: layoutRow).isEmpty }
            return stopsOnHeaders || outline.expansion(of: outline.visibleSections[layoutRow.sectionIndex]) != .expanded
        }
        return targetRow.map { makeCursorInSameColumn(in: $0, screenRow: viewport.findScreenRow(of: $0)) }
    }

    /// Finds the account `distance` positions away in reading order, without leaving the section.
    func findHorizontalTarget(distance: Int) -> Cursor? {
        guard let position = cursor.position else { return nil }
        let section = outline.visibleSections[sectionIndex]
        let targetPosition = max(min(position + distance, section.accountCount - 1), 0)
        let screenRow = viewport.findScreenRow(of: page.layoutRow(ofItem: targetPosition, inSection: sectionIndex))
        return Cursor(section: section, position: targetPosition, screenRow: screenRow)
    }

    /// Finds the selectable layout row one screen away. A carousel that is the only section pages horizontally.
    func findPageTarget(step: Int) -> Cursor? {
        if outline.visibleSections.count == 1 && page.sections[sectionIndex].layout.scrollsHorizontally {
            return findHorizontalTarget(distance: step * page.columnRanges(ofSection: sectionIndex).count)
        }
        let maxDistance = max(viewport.height - 1, 1)
        let candidateRows = viewport.findVisibleRows(margin: maxDistance).filter { layoutRow, screenRow in
            let isCollapsedHeader = layoutRow.isHeader && page.sections[layoutRow.sectionIndex].isCollapsed
            let isSelectable = isCollapsedHeader || !page.itemIndices(in: layoutRow).isEmpty
            return isSelectable && abs(screenRow - viewport.anchorScreenRow) <= maxDistance
        }
        guard let (targetRow, _) = step > 0 ? candidateRows.last : candidateRows.first,
            step > 0 ? targetRow > viewport.anchor : targetRow < viewport.anchor
        else { return findVerticalTarget(step: step, stopsOnHeaders: true) }
        return makeCursorInSameColumn(in: targetRow, screenRow: cursor.screenRow)
    }

    /// Finds the header or account at a point that is relative to the viewport.
    func findClickTarget(x: Int, y: Int) -> Cursor? {
        guard let layoutRow = viewport.findLayoutRow(atScreenRow: y) else { return nil }
        let position = page.itemIndex(in: layoutRow, atColumn: x)
        guard layoutRow.isHeader || position != nil else { return nil }
        return Cursor(
            section: outline.visibleSections[layoutRow.sectionIndex], position: position,
            screenRow: viewport.findScreenRow(of: layoutRow))
    }

    func makeHeaderCursor(sectionIndex: Int) -> Cursor {
        Cursor(
            section: outline.visibleSections[sectionIndex], position: nil,
            screenRow: viewport.findScreenRow(of: .header(ofSection: sectionIndex)))
    }

    /// Returns a cursor in `layoutRow` that keeps the current column, or uses the last column of a shorter row.
    private func makeCursorInSameColumn(in layoutRow: LayoutRow, screenRow: Int) -> Cursor {
        let columnIndex = cursor.position.map { $0 - page.itemIndices(in: viewport.anchor).lowerBound } ?? 0
        let positions = page.itemIndices(in: layoutRow)
        let position = positions.isEmpty ? nil : min(positions.lowerBound + columnIndex, positions.upperBound - 1)
        return Cursor(
            section: outline.visibleSections[layoutRow.sectionIndex], position: position, screenRow: screenRow)
    }
}
