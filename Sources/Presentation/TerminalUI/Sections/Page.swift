/// A vertical stack of sections at a fixed width.
/// Layout rows are measured on demand, so the cost of drawing does not depend on the total number of items.
package struct Page {
    package let sections: [Section]
    package let width: Int
    /// Whether each section is drawn inside a box.
    package let hasSectionBorders: Bool

    package init(_ sections: [Section], width: Int, hasSectionBorders: Bool = false) {
        self.sections = sections
        self.width = width
        self.hasSectionBorders = hasSectionBorders
    }

    /// All layout rows from top to bottom, generated lazily.
    package var layoutRows: some Sequence<LayoutRow> {
        sequence(state: sections.isEmpty ? nil : LayoutRow.header(ofSection: 0)) { nextRow in
            defer { nextRow = nextRow.flatMap { layoutRow(after: $0) } }
            return nextRow
        }
    }

    /// The height of the page. Computing it measures every layout row, so use it only for short pages.
    package var totalHeight: Int { layoutRows.reduce(0) { $0 + height(of: $1) } }

    package func layoutRow(after row: LayoutRow) -> LayoutRow? {
        if row.groupIndex < groupCount(ofSection: row.sectionIndex) {
            return LayoutRow(sectionIndex: row.sectionIndex, groupIndex: row.groupIndex + 1)
        }
        return row.sectionIndex + 1 < sections.count ? .header(ofSection: row.sectionIndex + 1) : nil
    }

    package func layoutRow(before row: LayoutRow) -> LayoutRow? {
        if !row.isHeader { return LayoutRow(sectionIndex: row.sectionIndex, groupIndex: row.groupIndex - 1) }
        guard row.sectionIndex > 0 else { return nil }
        return LayoutRow(sectionIndex: row.sectionIndex - 1, groupIndex: groupCount(ofSection: row.sectionIndex - 1))
    }

    package func layoutRow(ofItem index: Int, inSection sectionIndex: Int) -> LayoutRow {
        let groupIndex =
            sections[sectionIndex].layout.scrollsHorizontally ? 0 : index / columnRanges(ofSection: sectionIndex).count
        return LayoutRow(sectionIndex: sectionIndex, groupIndex: groupIndex)
    }

    /// Returns the indices of the items in `row`. The range is empty for a header or footer.
    package func itemIndices(in row: LayoutRow) -> Range<Int> {
        guard (0..<groupCount(ofSection: row.sectionIndex)).contains(row.groupIndex) else { return 0..<0 }
        let section = sections[row.sectionIndex]
        let itemsPerGroup = columnRanges(ofSection: row.sectionIndex).count
        let firstIndex =
            section.layout.scrollsHorizontally
            ? max(min(section.horizontalScrollOffset, section.itemCount - itemsPerGroup), 0)
            : row.groupIndex * itemsPerGroup
        return firstIndex..<min(firstIndex + itemsPerGroup, section.itemCount)
    }

    /// Returns the index of the item in `row` that covers the terminal column `x`, or nil if no item covers it.
    package func itemIndex(in row: LayoutRow, atColumn x: Int) -> Int? {
        zip(itemIndices(in: row), columnRanges(ofSection: row.sectionIndex)).first { $1.contains(x) }?.0
    }

    /// Returns the range of terminal columns for each item of a group, allowing for the section's border.
    package func columnRanges(ofSection sectionIndex: Int) -> [Range<Int>] {
        let margin = hasSectionBorders ? 2 : 0
        var layout = sections[sectionIndex].layout
        if hasSectionBorders { layout.inset = 0 }
        return layout.columnRanges(forWidth: width - 2 * margin).map { $0.lowerBound + margin..<$0.upperBound + margin }
    }

    /// Returns the number of screen rows that `row` occupies, including the spacing below it.
    package func height(of row: LayoutRow) -> Int {
        let section = sections[row.sectionIndex]
        if row.isHeader { return section.header != nil || hasSectionBorders ? 1 : 0 }
        guard isFooter(row) else {
            let isLastGroup = row.groupIndex + 1 >= groupCount(ofSection: row.sectionIndex)
            return measureContentHeight(of: row) + (isLastGroup ? 0 : section.layout.rowGap)
        }
        let spacing = row.sectionIndex + 1 < sections.count && !hasSectionBorders && !section.isCollapsed ? 1 : 0
        return (section.footer != nil || hasSectionBorders ? 1 : 0) + spacing
    }

    /// Draws `row` with its top-left corner at that of `origin`. The size of `origin` is ignored.
    package func draw(_ row: LayoutRow, at origin: Rect, on canvas: inout Canvas) {
        let section = sections[row.sectionIndex]
        let area = Rect(x: origin.x, y: origin.y, width: width, height: height(of: row))
        canvas.withClipping(to: area) { canvas in
            if hasSectionBorders {
                // The box extends past this row, so clipping leaves only the part of the border that belongs to it.
                let borderArea = area.inset(top: row.isHeader ? 0 : -1, bottom: isFooter(row) ? 0 : -1)
                canvas.draw(.rounded, around: borderArea, .dim)
            }
            if row.isHeader {
                if !hasSectionBorders && !section.isCollapsed { canvas.fill(area, with: Glyph("─", .dim)) }
                drawLabel(section.header, in: area, .left, on: &canvas)
            } else if isFooter(row) {
                drawLabel(section.footer, in: area, .right, on: &canvas)
            }
            let itemHeight = row.isHeader || isFooter(row) ? 0 : measureContentHeight(of: row)
            for (index, columnRange) in zip(itemIndices(in: row), columnRanges(ofSection: row.sectionIndex)) {
                let itemArea = Rect(
                    x: area.x + columnRange.lowerBound, y: area.y, width: columnRange.count, height: itemHeight)
                canvas.withClipping(to: itemArea) { section.drawItem(index, itemArea, &$0) }
            }
        }
    }

    /// Draws `row` on a new canvas of the same size, for printing.
    package func renderCanvas(for row: LayoutRow) -> Canvas {
        var canvas = Canvas(size: Size(width: width, height: height(of: row)))
        draw(row, at: canvas.bounds, on: &canvas)
        return canvas
    }

    /// Draws a header or footer, with spaces that separate it from the adjacent rule or border.
    private func drawLabel(_ label: Line?, in area: Rect, _ alignment: Canvas.Alignment, on canvas: inout Canvas) {
        guard let label else { return }
        let space = [Span(" ")]
        if hasSectionBorders {
            let paddedLabel = space + label.truncated(to: area.width - 6) + space
            canvas.write(paddedLabel, in: area.inset(horizontal: 2, vertical: 0), alignment)
        } else {
            canvas.write(
                alignment == .left && label.displayWidth < area.width ? label + space : label, in: area, alignment)
        }
    }

    private func isFooter(_ row: LayoutRow) -> Bool { row.groupIndex == groupCount(ofSection: row.sectionIndex) }

    private func groupCount(ofSection sectionIndex: Int) -> Int {
        let section = sections[sectionIndex]
        if section.layout.scrollsHorizontally { return min(section.itemCount, 1) }
        let itemsPerGroup = columnRanges(ofSection: sectionIndex).count
        return (section.itemCount + itemsPerGroup - 1) / itemsPerGroup
    }

    /// Returns the height of the tallest item in `row`.
    private func measureContentHeight(of row: LayoutRow) -> Int {
        let section = sections[row.sectionIndex]
        let heights = zip(itemIndices(in: row), columnRanges(ofSection: row.sectionIndex)).map {
            section.measureItem($0, $1.count)
        }
        return heights.map { $0 ?? section.layout.estimatedHeight }.max() ?? 0
    }
}
