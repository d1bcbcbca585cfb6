import Glibc

/// A drawing surface for solid colors, with 4× supersampling for antialiasing.
///
/// Each sample is a palette index, so a fill is a `memset` and is fast even in a debug build.
struct Canvas {
    /// A color in the form `0xRRGGBB`.
    typealias Color = Int

    private static let supersamplingFactor = 4
    private static let gridWidth = FakeAvatar.sideLength * supersamplingFactor

    private var palette: [Color]
    private var samples = [UInt8](repeating: 0, count: gridWidth * gridWidth)

    init(background: Color) {
        palette = [background]
    }

    /// Returns a mix of `color` with `percent` percent of `otherColor`.
    static func blendColors(_ color: Color, _ otherColor: Color, percent: Int) -> Color {
        [16, 8, 0].reduce(0) { result, shift in
            result << 8 | ((color >> shift & 255) * (100 - percent) + (otherColor >> shift & 255) * percent) / 100
        }
    }

    mutating func fill(_ shape: Shape, _ color: Color) {
        func computeSampleIndex(_ position: Double) -> Int {
            let clampedPosition = min(1_000, max(-1, position))
            let sampleIndex = Int((clampedPosition * Double(Self.supersamplingFactor)).rounded())
            return min(Self.gridWidth, max(0, sampleIndex))
        }
        let paletteIndex = Int32(palette.count)
        palette.append(color)
        samples.withUnsafeMutableBytes { samples in
            guard let baseAddress = samples.baseAddress else { return }
            for row in stride(from: computeSampleIndex(shape.top), to: computeSampleIndex(shape.bottom), by: 1) {
                for span in shape.spans((Double(row) + 0.5) / Double(Self.supersamplingFactor)) {
                    let startColumn = computeSampleIndex(span.lowerBound)
                    memset(
                        baseAddress + row * Self.gridWidth + startColumn, paletteIndex,
                        computeSampleIndex(span.upperBound) - startColumn)
                }
            }
        }
    }

    /// Downsamples the canvas and returns its RGB bytes in row-major order.
    func renderRGB() -> [UInt8] {
        // Each channel is widened to 16 bits, so that one integer addition sums all three channels without overflow.
        let packedPalette = palette.map { ($0 & 0xFF0000) << 16 | ($0 & 0xFF00) << 8 | $0 & 0xFF }
        let sideLength = FakeAvatar.sideLength
        var rgb = [UInt8](repeating: 0, count: sideLength * sideLength * 3)
        samples.withUnsafeBytes { samples in
            var pixelIndex = 0
            while pixelIndex < sideLength * sideLength {
                let topLeftOffset =
                    (pixelIndex / sideLength * Self.gridWidth + pixelIndex % sideLength) * Self.supersamplingFactor
                var channelSums = 0
                var row = 0
                while row < Self.supersamplingFactor {
                    let rowSamples = Int(
                        samples.loadUnaligned(fromByteOffset: topLeftOffset + row * Self.gridWidth, as: UInt32.self))
                    channelSums +=
                        packedPalette[rowSamples & 255] + packedPalette[rowSamples >> 8 & 255]
                        + packedPalette[rowSamples >> 16 & 255] + packedPalette[rowSamples >> 24]
                    row += 1
                }
                rgb[pixelIndex * 3] = UInt8(channelSums >> 36 & 255)
                rgb[pixelIndex * 3 + 1] = UInt8(channelSums >> 20 & 255)
                rgb[pixelIndex * 3 + 2] = UInt8(channelSums >> 4 & 255)
                pixelIndex += 1
            }
        }
        return rgb
    }
}
