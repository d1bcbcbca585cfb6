import ImageCodecs

/// Prepares the partly transparent cells of a bitmap for chafa.
///
/// chafa blends transparent pixels with a fixed background color before it selects a block, which tints the edge of an
/// avatar and distorts its outline. The mask paints the opaque pixels of each edge cell white, so chafa fits only the
/// outline, and it records the average color of those pixels for the caller to restore.
struct EdgeMask {
    /// A cell with fewer transparent pixels than this is not masked, so it keeps its two colors.
    private static let minTransparentPixelCount = 4

    private(set) var bitmap: Bitmap
    /// For each cell in row-major order, the average color as `0xRRGGBB`, or nil if the cell is not masked.
    private(set) var edgeColors: [Int?] = []

    init(_ bitmap: Bitmap, cellPixelSize: Size) {
        self.bitmap = bitmap
        for y in stride(from: 0, to: bitmap.height, by: cellPixelSize.height) {
            for x in stride(from: 0, to: bitmap.width, by: cellPixelSize.width) {
                edgeColors.append(maskCell(Rect(x: x, y: y, size: cellPixelSize)))
            }
        }
    }

    /// Masks the pixels in `cell` if it is an edge cell, and returns their average color. Returns nil otherwise.
    private mutating func maskCell(_ cell: Rect) -> Int? {
        var opaqueOffsets: [Int] = []
        opaqueOffsets.reserveCapacity(cell.width * cell.height)
        for y in cell.rows {
            for x in cell.columns {
                let offset = (y * bitmap.width + x) * 4
                if bitmap.bytes[offset + 3] >= 128 { opaqueOffsets.append(offset) }
            }
        }
        let transparentPixelCount = cell.width * cell.height - opaqueOffsets.count
        guard !opaqueOffsets.isEmpty, transparentPixelCount >= Self.minTransparentPixelCount else { return nil }

        var averageRGB = 0
        for channel in 0..<3 {
            let channelSum = opaqueOffsets.reduce(0) { $0 + Int(bitmap.bytes[$1 + channel]) }
            averageRGB = averageRGB << 8 | channelSum / opaqueOffsets.count
        }
        for offset in opaqueOffsets {
            for channel in 0..<4 { bitmap.bytes[offset + channel] = 255 }
        }
        return averageRGB
    }
}
