import CChafa
import CGLib
import ImageCodecs

/// A chafa canvas that converts bitmaps to a block mosaic or to a pixel protocol, at one size.
/// Creating a canvas is expensive, so callers reuse it.
final class ChafaCanvas {
    /// The pixels that chafa samples for each cell of a mosaic. A bitmap at this resolution is not rescaled.
    static let mosaicCellPixelSize: Size = Size(width: 8, height: 8)

    /// The space and the Block Elements except the shades. Every terminal font has these.
    private static let mosaicSymbols: [ClosedRange<gunichar>] = [0x20...0x20, 0x2580...0x2590, 0x2596...0x259F]
    private nonisolated(unsafe) static let terminalInfo = chafa_term_db_get_fallback_info(chafa_term_db_get_default())

    private let canvas: OpaquePointer?
    private let size: Size

    /// Creates a canvas of `size` cells for `renderMosaic`.
    convenience init(mosaicSize size: Size) {
        self.init(size: size) { config in
            let symbolMap = chafa_symbol_map_new()
            defer { chafa_symbol_map_unref(symbolMap) }
            for range in Self.mosaicSymbols {
                chafa_symbol_map_add_by_range(symbolMap, range.lowerBound, range.upperBound)
            }
            chafa_canvas_config_set_symbol_map(config, symbolMap)
            chafa_canvas_config_set_canvas_mode(config, CHAFA_CANVAS_MODE_TRUECOLOR)
        }
    }

    /// Creates a canvas of `size` cells for `renderGraphic`.
    convenience init(graphicSize size: Size, pixelProtocol: PixelProtocol, cellPixelSize: Size) {
        let pixelMode =
            switch pixelProtocol {
            case .kitty: CHAFA_PIXEL_MODE_KITTY
            case .iterm: CHAFA_PIXEL_MODE_ITERM2
            case .sixel: CHAFA_PIXEL_MODE_SIXELS
            }
        self.init(size: size) { config in
            chafa_canvas_config_set_cell_geometry(config, gint(cellPixelSize.width), gint(cellPixelSize.height))
            chafa_canvas_config_set_pixel_mode(config, pixelMode)
        }
    }

    private init(size: Size, configure: (_ config: OpaquePointer?) -> Void) {
        // Starting threads takes longer than converting an image of this size.
        chafa_set_n_threads(1)
        let config = chafa_canvas_config_new()
        defer { chafa_canvas_config_unref(config) }
        chafa_canvas_config_set_geometry(config, gint(size.width), gint(size.height))
        chafa_canvas_config_set_preprocessing_enabled(config, 0)
        // The edge of the circle is blended with this color. The default, black, leaves a dark rim on a light theme.
        chafa_canvas_config_set_bg_color(config, 0x707070)
        configure(config)
        self.size = size
        canvas = chafa_canvas_new(config)
    }

    deinit { chafa_canvas_unref(canvas) }

    /// Returns one glyph for each cell, in row-major order, with its colors quantized to `palette`.
    /// `bitmap` must have `mosaicCellPixelSize` pixels for each cell.
    func renderMosaic(of bitmap: Bitmap, palette: inout Palette) -> [Glyph] {
        let mask = EdgeMask(bitmap, cellPixelSize: Self.mosaicCellPixelSize)
        draw(mask.bitmap)
        return mask.edgeColors.enumerated().map { index, edgeRGB in
            readGlyph(x: gint(index % size.width), y: gint(index / size.width)) { rgb in
                palette.findNearestColor(toRGB: edgeRGB ?? rgb)
            }
        }
    }

    /// Returns the escape sequence that displays `bitmap` in the pixel protocol of this canvas.
    func renderGraphic(of bitmap: Bitmap) -> [UInt8] {
        draw(bitmap)
        guard let output = chafa_canvas_print(canvas, Self.terminalInfo) else { return [] }
        defer { g_string_free(output, 1) }
        return Array(UnsafeRawBufferPointer(start: output.pointee.str, count: Int(output.pointee.len)))
    }

    private func draw(_ bitmap: Bitmap) {
        let width = gint(bitmap.width)
        chafa_canvas_draw_all_pixels(
            canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED, bitmap.bytes, width, gint(bitmap.height), width * 4)
    }

    private func readGlyph(x: gint, y: gint, convertColor: (_ rgb: Int) -> Color) -> Glyph {
        // Each color is 0xRRGGBB, or -1 if it is transparent.
        var foregroundRGB: gint = -1
        var backgroundRGB: gint = -1
        chafa_canvas_get_raw_colors_at(canvas, x, y, &foregroundRGB, &backgroundRGB)
        let foreground = foregroundRGB < 0 ? .terminalDefault : convertColor(Int(foregroundRGB))
        let background = backgroundRGB < 0 ? .terminalDefault : convertColor(Int(backgroundRGB))
        let character = Character(Unicode.Scalar(chafa_canvas_get_char_at(canvas, x, y)) ?? " ")

        // A cell of one color is drawn as a space, because a background fills the cell in every font.
        if character == "█" { return Glyph(" ", Style(on: foreground)) }
        if character == " " || foreground == background { return Glyph(" ", Style(on: background)) }
        // Only a background can be transparent, so a transparent foreground needs reverse video.
        if foreground == .terminalDefault { return Glyph(character, Style(background, attributes: .reverse)) }
        return Glyph(character, Style(foreground, on: background))
    }
}
