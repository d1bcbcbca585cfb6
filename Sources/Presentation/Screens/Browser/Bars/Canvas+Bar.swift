import TerminalUI

extension Canvas {
    /// Draws `leadingLine` at the left of `area`, and right-aligns as many of `trailingItems` as fit beside it.
    mutating func drawBar(leadingLine: Line, trailingItems: [Line], in area: Rect) {
        write(leadingLine, in: area)
        let availableWidth = area.width - leadingLine.displayWidth - 2
        if let line = trailingItems.flowed(to: availableWidth, gap: 2).first, line.displayWidth <= availableWidth {
            write(line, in: area, .right)
        }
    }
}
