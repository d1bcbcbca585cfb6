/// Quantizes RGB colors to the colors that a terminal supports.
///
/// The 256-color palette has so few browns that the nearest color to a skin tone is often red or gray. The distance
/// metric therefore weights hue above lightness, and a brown input is matched only against browns.
struct Palette {
    /// A color in the YCbCr color space.
    private struct YCbCrColor {
        let luma: Float
        /// The Cb and Cr components.
        let chrominance: SIMD2<Float>
        /// The magnitude of `chrominance`.
        let chroma: Float
        let isBrown: Bool

        init(red: Float, green: Float, blue: Float) {
            luma = 0.299 * red + 0.587 * green + 0.114 * blue
            chrominance = SIMD2((blue - luma) * 0.564, (red - luma) * 0.713)
            chroma = (chrominance * chrominance).sum().squareRoot()
            isBrown = red - blue >= 36 && (0.15...0.75).contains((green - blue) / (red - blue))
        }

        /// Returns a weighted squared distance that penalizes a change of hue most, and a loss of chroma next.
        func distance(to other: YCbCrColor) -> Float {
            let lumaDelta = luma - other.luma
            let chromaDelta = chroma - other.chroma
            let chrominanceDelta = chrominance - other.chrominance
            let squaredHueDelta = (chrominanceDelta * chrominanceDelta).sum() - chromaDelta * chromaDelta
            let chromaWeight: Float = chromaDelta > 0 ? 3 : 1
            return lumaDelta * lumaDelta + chromaWeight * chromaDelta * chromaDelta + 4 * squaredHueDelta
        }
    }

    private static let maxCachedColorCount = 4096

    /// Palette entries 16 to 255, which are a 6×6×6 color cube followed by a grayscale ramp.
    private static let extendedColors: [YCbCrColor] = {
        let levels: [Float] = [0, 95, 135, 175, 215, 255]
        let cube = (0..<216).map { YCbCrColor(red: levels[$0 / 36], green: levels[$0 / 6 % 6], blue: levels[$0 % 6]) }
        return cube + (0..<24).map { Float(8 + 10 * $0) }.map { YCbCrColor(red: $0, green: $0, blue: $0) }
    }()

    /// Palette entries 0 to 15. The actual colors depend on the terminal's theme, so the VGA values are assumed.
    private static let basicColors: [YCbCrColor] = (0..<16).map { index in
        func computeLevel(bit: Int) -> Float { Float((index >> bit & 1) * 170 + index / 8 * 85) }
        let green = index == 3 ? 85 : computeLevel(bit: 1)
        return YCbCrColor(red: computeLevel(bit: 0), green: green, blue: computeLevel(bit: 2))
    }

    private let depth: ColorDepth
    private var cachedColorsByRGB: [Int: Color] = [:]

    init(_ depth: ColorDepth) { self.depth = depth }

    /// Returns the available color that is closest to `rgb`, which is `0xRRGGBB`.
    mutating func findNearestColor(toRGB rgb: Int) -> Color {
        let red = UInt8(truncatingIfNeeded: rgb >> 16)
        let green = UInt8(truncatingIfNeeded: rgb >> 8)
        let blue = UInt8(truncatingIfNeeded: rgb)
        if depth == .trueColor { return .rgb(red, green, blue) }
        if let cachedColor = cachedColorsByRGB[rgb] { return cachedColor }
        if cachedColorsByRGB.count >= Self.maxCachedColorCount { cachedColorsByRGB = [:] }
        let color = searchPalette(for: YCbCrColor(red: Float(red), green: Float(green), blue: Float(blue)))
        cachedColorsByRGB[rgb] = color
        return color
    }

    private func searchPalette(for target: YCbCrColor) -> Color {
        let usesExtendedColors = depth == .ansi256
        let candidates = usesExtendedColors ? Self.extendedColors : Self.basicColors
        let firstIndex = usesExtendedColors ? 16 : 0
        let requiresBrown = target.isBrown && usesExtendedColors
        var bestMatch = (offset: 0, distance: Float.infinity)
        for (offset, candidate) in candidates.enumerated() where candidate.isBrown || !requiresBrown {
            let distance = target.distance(to: candidate)
            if distance < bestMatch.distance { bestMatch = (offset, distance) }
        }
        return .indexed(UInt8(firstIndex + bestMatch.offset))
    }
}
