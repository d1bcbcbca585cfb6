/// Measures and draws one item of a section.
package protocol Cell<Item> {
    associatedtype Item

    func height(of item: Item, width: Int) -> Int
    /// Draws `item`. Drawing outside `area` is clipped, so a cell never needs to check the terminal's size.
    func draw(_ item: Item, in area: Rect, on canvas: inout Canvas)
}

/// A cell that shows word-wrapped text after an optional label.
package struct TextCell: Cell {
    /// A label and its text. The label may be empty.
    package struct Item: Hashable, Sendable {
        package var label: Line
        package var text: Line

        package init(label: Line = [], _ text: Line) {
            self.label = label
            self.text = text
        }
    }

    private let labelWidth: Int

    /// Creates a cell whose label column fits the widest label of `items`, so their texts start in the same column.
    package init(aligning items: [Item]) {
        labelWidth = items.map { $0.label.isEmpty ? 0 : $0.label.displayWidth + 2 }.max() ?? 0
    }

    package func height(of item: Item, width: Int) -> Int { max(wrapText(of: item, width: width).count, 1) }

    package func draw(_ item: Item, in area: Rect, on canvas: inout Canvas) {
        canvas.write(item.label, in: area)
        let textArea = area.inset(left: textIndent(forWidth: area.width))
        canvas.write(lines: wrapText(of: item, width: area.width), in: textArea)
    }

    /// Returns the column of the text. If labels would take more than half of `width`, the text goes below its label.
    private func textIndent(forWidth width: Int) -> Int { labelWidth * 2 <= width ? labelWidth : min(2, labelWidth) }

    private func wrapText(of item: Item, width: Int) -> [Line] {
        let indent = textIndent(forWidth: width)
        let startsBelowLabel = !item.label.isEmpty && indent < labelWidth
        return (startsBelowLabel ? [[]] : []) + item.text.wrapped(to: width - indent)
    }
}

/// A cell that shows one line without wrapping it.
struct LineCell: Cell {
    func height(of line: Line, width: Int) -> Int { 1 }

    func draw(_ line: Line, in area: Rect, on canvas: inout Canvas) { canvas.write(line, in: area) }
}
