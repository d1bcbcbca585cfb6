import Model
import Query
import TerminalUI
import Text

/// Draws an account's avatar, or its initials if there is no avatar or the terminal cannot display one.
package struct AvatarView {
    /// The block characters, indexed by a bit mask of the filled quadrants: 1 is top left, 2 is top right, 4 is bottom
    /// left and 8 is bottom right. Mask 15, a full cell, is drawn as a background color instead.
    private static let quadrantCharacters = Array(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟")

    /// The cache is nil if avatars are disabled.
    private let renderCache: AvatarRenderCache?
    private let supportsColoredBlocks: Bool

    package init(capabilities: TerminalCapabilities, showsAvatars: Bool) {
        renderCache = showsAvatars ? AvatarRenderCache(capabilities: capabilities) : nil
        supportsColoredBlocks = capabilities.colorDepth != .none && capabilities.supportsUnicode
    }

    /// Returns the canvases that `draw` produces, and rasterizes all of their avatars in parallel.
    package func drawBatch(_ draw: () -> [Canvas]) -> [Canvas] { renderCache?.drawBatch(draw) ?? draw() }

    /// Returns a size that appears square, given that a terminal cell is about twice as tall as it is wide.
    static func squareSize(height: Int) -> Size { Size(width: height * 2, height: height) }

    func draw(_ viewModel: AccountViewModel, in area: Rect, on canvas: inout Canvas) {
        guard let imageData = viewModel.avatarBytes, let renderCache else {
            return drawInitials(of: viewModel, in: area, on: &canvas)
        }
        renderCache.drawAvatar(imageData, accountID: viewModel.id, in: area, on: &canvas) {
            drawInitials(of: viewModel, in: area, on: &$0)
        }
    }

    private func drawInitials(of viewModel: AccountViewModel, in area: Rect, on canvas: inout Canvas) {
        let tint = Color.selectTint(seed: viewModel.id)
        let hasOutline = area.height > 2
        var style = Style(tint)
        if hasOutline && supportsColoredBlocks {
            fillCircle(in: area, color: tint, on: &canvas)
            style = Style(.white, on: tint, attributes: .bold)
        } else if hasOutline {
            canvas.draw(.rounded, around: area, .dim)
        }
        let initials = viewModel.account.initials
        let maxWidth = hasOutline ? area.width - 2 : area.width
        let text = initials.displayWidth <= maxWidth ? initials : String(initials.prefix(1))
        canvas.write([Span(text, style)], in: area.row((area.height - 1) / 2), .center)
    }

    private func fillCircle(in area: Rect, color: Color, on canvas: inout Canvas) {
        for y in 0..<area.height {
            for x in 0..<area.width {
                var mask = 0
                for quadrant in 0..<4 {
                    let dx = (Double(2 * x + quadrant % 2) + 0.5) / Double(area.width) - 1
                    let dy = (Double(2 * y + quadrant / 2) + 0.5) / Double(area.height) - 1
                    if dx * dx + dy * dy <= 1 { mask |= 1 << quadrant }
                }
                guard mask != 0 else { continue }
                let glyph =
                    mask == 15 ? Glyph(" ", Style(on: color)) : Glyph(Self.quadrantCharacters[mask], Style(color))
                canvas.setGlyph(glyph, x: area.x + x, y: area.y + y)
            }
        }
    }
}
