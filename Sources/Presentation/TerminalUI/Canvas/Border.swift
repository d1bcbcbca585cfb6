/// A set of box-drawing characters.
package struct Border: Sendable {
    package static let rounded: Border = Border(
        topLeft: "╭", topRight: "╮", bottomLeft: "╰", bottomRight: "╯", horizontal: "─", vertical: "│")
    package static let heavy: Border = Border(
        topLeft: "┏", topRight: "┓", bottomLeft: "┗", bottomRight: "┛", horizontal: "━", vertical: "┃")

    fileprivate let topLeft: Character
    fileprivate let topRight: Character
    fileprivate let bottomLeft: Character
    fileprivate let bottomRight: Character
    fileprivate let horizontal: Character
    fileprivate let vertical: Character
}

extension Canvas {
    /// Draws `border` on the outermost cells of `area`. Draws nothing if `area` is smaller than 2 by 2 cells.
    package mutating func draw(_ border: Border, around area: Rect, _ style: Style) {
        guard area.width >= 2, area.height >= 2 else { return }
        let maxX = area.x + area.width - 1
        let maxY = area.y + area.height - 1
        for y in [area.y, maxY] {
            fill(Rect(x: area.x, y: y, width: area.width, height: 1), with: Glyph(border.horizontal, style))
        }
        for x in [area.x, maxX] {
            fill(Rect(x: x, y: area.y, width: 1, height: area.height), with: Glyph(border.vertical, style))
        }
        setGlyph(Glyph(border.topLeft, style), x: area.x, y: area.y)
        setGlyph(Glyph(border.topRight, style), x: maxX, y: area.y)
        setGlyph(Glyph(border.bottomLeft, style), x: area.x, y: maxY)
        setGlyph(Glyph(border.bottomRight, style), x: maxX, y: maxY)
    }
}
