/// A list of items that share a cell type and a layout, with an optional header and footer.
package struct Section {
    package var header: Line?
    package var footer: Line?
    package var layout: Layout
    package var itemCount: Int
    /// The index of the first visible item, if the section scrolls horizontally.
    package var horizontalScrollOffset: Int = 0
    /// Whether only the header is shown. A collapsed header is drawn without a rule, like an entry in an outline.
    package private(set) var isCollapsed: Bool = false

    /// Returns the height of the item at `index`, or nil if the item is not loaded.
    let measureItem: (_ index: Int, _ width: Int) -> Int?
    let drawItem: (_ index: Int, _ area: Rect, _ canvas: inout Canvas) -> Void

    /// Creates a section whose items are loaded lazily. `itemAtIndex` returns nil for an item that is not loaded.
    package init<Content: Cell>(
        header: Line? = nil, footer: Line? = nil, layout: Layout = Layout(), cell: Content, itemCount: Int,
        item itemAtIndex: @escaping (Int) -> Content.Item?
    ) {
        self.header = header
        self.footer = footer
        self.layout = layout
        self.itemCount = itemCount
        measureItem = { index, width in itemAtIndex(index).map { cell.height(of: $0, width: width) } }
        drawItem = { index, area, canvas in
            guard let item = itemAtIndex(index) else {
                return canvas.write([Span("Loading…", .dim)], in: area.inset(left: 2))
            }
            cell.draw(item, in: area, on: &canvas)
        }
    }

    package init<Content: Cell>(
        header: Line? = nil, footer: Line? = nil, layout: Layout = Layout(), cell: Content, items: [Content.Item]
    ) {
        self.init(header: header, footer: footer, layout: layout, cell: cell, itemCount: items.count) { items[$0] }
    }

    /// Creates a section of word-wrapped text, which is indented if there is a `header`.
    package init(header: Line? = nil, text: [TextCell.Item]) {
        self.init(
            header: header, layout: Layout(inset: header == nil ? 0 : 2), cell: TextCell(aligning: text), items: text)
    }

    /// Creates a section of preformatted `lines`, which are truncated instead of wrapped.
    package init(header: Line? = nil, lines: [Line]) { self.init(header: header, cell: LineCell(), items: lines) }

    /// Removes the items and the footer.
    package mutating func collapse() {
        isCollapsed = true
        itemCount = 0
        footer = nil
    }
}
