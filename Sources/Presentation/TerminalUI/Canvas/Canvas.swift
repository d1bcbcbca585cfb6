import Text

/// An image encoded in a terminal pixel protocol, with the cells that it covers.
package struct Graphic: Hashable, Sendable {
    package let area: Rect
    package let bytes: [UInt8]
}

/// A grid of terminal cells. Drawing outside the clip rectangle is ignored, so callers need no bounds checks.
package struct Canvas: Equatable, Sendable {
    /// The horizontal alignment of text within an area.
    package enum Alignment {
        case left, center, right
    }

    package let size: Size
    package private(set) var graphics: [Graphic] = []
    /// The cells in row-major order.
    private(set) var glyphs: [Glyph]
    private var clipRect: Rect
    /// The clip rectangle that was current when each draw was deferred, keyed by the ID of the draw.
    private var deferredClipRects: [Int: Rect] = [:]

    package init(size: Size) {
        self.size = size
        glyphs = Array(repeating: .blank, count: size.width * size.height)
        clipRect = Rect(size: size)
    }

    package var bounds: Rect { Rect(size: size) }

    /// The text of each row, without styles or trailing spaces.
    package var plainTextRows: [String] {
        (0..<size.height).map { y in
            String(glyphs(inRow: y).filter { $0.width > 0 }.map(\.character).trimmingTrailing { $0 == " " })
        }
    }

    func glyphs(inRow y: Int) -> ArraySlice<Glyph> { glyphs[y * size.width..<(y + 1) * size.width] }

    /// Calls `draw` with the clip rectangle narrowed to `area`. Skips `draw` if no cell of `area` is visible.
    package mutating func withClipping(to area: Rect, _ draw: (inout Canvas) -> Void) {
        let savedClipRect = clipRect
        clipRect = clipRect.intersection(area)
        if clipRect.width > 0 && clipRect.height > 0 { draw(&self) }
        clipRect = savedClipRect
    }

    /// Records the current clip rectangle for a draw that `performDeferredDraws` runs later.
    mutating func deferDraw(id: Int) { deferredClipRects[id] = clipRect }

    /// Calls `draw` for each deferred draw in order of ID, with its recorded clip rectangle.
    mutating func performDeferredDraws(_ draw: (_ id: Int, inout Canvas) -> Void) {
        for (id, area) in deferredClipRects.sorted(by: { $0.key < $1.key }) { withClipping(to: area) { draw(id, &$0) } }
        deferredClipRects = [:]
    }

    /// Returns whether all of `area` is inside the clip rectangle.
    func isFullyVisible(_ area: Rect) -> Bool { clipRect.intersection(area) == area }

    package mutating func setGlyph(_ glyph: Glyph, x: Int, y: Int) {
        guard clipRect.contains(x: x, y: y), x + Int(glyph.width) <= clipRect.columns.upperBound else { return }
        let startIndex = y * size.width + x
        let endIndex = startIndex + Int(glyph.width)
        // Overwriting one half of a double-width character clears the other half.
        if glyphs[startIndex].width == 0 { glyphs[startIndex - 1] = .blank }
        if endIndex < glyphs.count && glyphs[endIndex].width == 0 { glyphs[endIndex] = .blank }
        glyphs[startIndex] = glyph
        guard glyph.width == 2 else { return }
        glyphs[startIndex + 1] = glyph
        glyphs[startIndex + 1].width = 0
    }

    package mutating func fill(_ area: Rect, with glyph: Glyph) {
        let visibleArea = area.intersection(clipRect)
        for y in visibleArea.rows { for x in visibleArea.columns { setGlyph(glyph, x: x, y: y) } }
    }

    /// Writes `line` on the first row of `area`, truncated with an ellipsis if it is too wide.
    package mutating func write(_ line: Line, in area: Rect, _ alignment: Alignment = .left) {
        guard clipRect.rows.contains(area.y) else { return }
        let line = line.truncated(to: area.width)
        var x =
            switch alignment {
            case .left: area.x
            case .center: area.x + (area.width - line.displayWidth) / 2
            case .right: area.x + area.width - line.displayWidth
            }
        for span in line {
            for character in span.text {
                var glyph = Glyph(character, span.style)
                glyph.width = UInt8(character.displayWidth)
                if glyph.width > 0 { setGlyph(glyph, x: x, y: area.y) }
                x += Int(glyph.width)
            }
        }
    }

    /// Writes `lines` on consecutive rows, starting at the top of `area`.
    package mutating func write(lines: [Line], in area: Rect, _ alignment: Alignment = .left) {
        for (offset, line) in lines.prefix(area.height).enumerated() { write(line, in: area.row(offset), alignment) }
    }

    /// Adds an encoded image. An image cannot be clipped, so it is ignored unless all of `area` is visible.
    package mutating func addGraphic(_ bytes: [UInt8], in area: Rect) {
        if isFullyVisible(area) { graphics.append(Graphic(area: area, bytes: bytes)) }
    }
}

extension BidirectionalCollection {
    func trimmingTrailing(while predicate: (Element) -> Bool) -> SubSequence {
        guard let lastRetainedIndex = lastIndex(where: { !predicate($0) }) else { return self[..<startIndex] }
        return self[...lastRetainedIndex]
    }
}
