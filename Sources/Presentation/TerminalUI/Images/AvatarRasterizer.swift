import ImageCodecs

/// Converts image files to terminal output. An instance must be used by only one thread at a time.
final class AvatarRasterizer: @unchecked Sendable {
    /// The size and kind of output.
    struct OutputFormat: Hashable {
        /// The size in cells.
        let size: Size
        let usesPixelProtocol: Bool
    }

    /// An avatar that is ready to be drawn on a canvas.
    enum RenderedAvatar {
        case mosaic([Glyph])
        case graphic([UInt8])
    }

    private let capabilities: TerminalCapabilities
    private var palette: Palette
    /// The canvases are created on first use, so a command that draws no avatar never initializes chafa.
    private var chafaCanvases: [OutputFormat: ChafaCanvas] = [:]

    init(capabilities: TerminalCapabilities) {
        self.capabilities = capabilities
        palette = Palette(capabilities.colorDepth)
    }

    /// Returns nil if `imageData` cannot be decoded.
    func renderAvatar(_ imageData: [UInt8], as format: OutputFormat) -> RenderedAvatar? {
        guard let image = Bitmap(decoding: imageData) else { return nil }
        guard format.usesPixelProtocol, let pixelProtocol = capabilities.pixelProtocol else {
            return renderMosaic(of: image, as: format)
        }
        return renderGraphic(of: image, as: format, using: pixelProtocol)
    }

    private func renderMosaic(of image: Bitmap, as format: OutputFormat) -> RenderedAvatar? {
        let size = format.size
        // A cell is about twice as tall as it is wide.
        let crop = CircularCrop(image, aspectRatio: Size(width: size.width, height: size.height * 2))
        let cellPixelSize = ChafaCanvas.mosaicCellPixelSize
        let pixelSize = Size(width: size.width * cellPixelSize.width, height: size.height * cellPixelSize.height)
        guard let bitmap = crop.resampled(to: pixelSize) else { return nil }
        let canvas = chafaCanvases[format] ?? ChafaCanvas(mosaicSize: size)
        chafaCanvases[format] = canvas
        return .mosaic(canvas.renderMosaic(of: bitmap, palette: &palette))
    }

    private func renderGraphic(
        of image: Bitmap, as format: OutputFormat, using pixelProtocol: PixelProtocol
    ) -> RenderedAvatar? {
        let size = format.size
        let cellPixelSize = capabilities.cellPixelSize
        let pixelSize = Size(width: size.width * cellPixelSize.width, height: size.height * cellPixelSize.height)
        let crop = CircularCrop(image, aspectRatio: pixelSize)
        // Twice the displayed resolution is enough for chafa to scale down from.
        let downsampleFactor = max(crop.size.width / (2 * pixelSize.width), 1)
        let sampleSize = Size(width: crop.size.width / downsampleFactor, height: crop.size.height / downsampleFactor)
        guard let bitmap = crop.resampled(to: sampleSize) else { return nil }
        let canvas =
            chafaCanvases[format]
            ?? ChafaCanvas(graphicSize: size, pixelProtocol: pixelProtocol, cellPixelSize: cellPixelSize)
        chafaCanvases[format] = canvas
        return .graphic(canvas.renderGraphic(of: bitmap))
    }
}
