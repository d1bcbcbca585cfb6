import ImageCodecs

/// The center of an image, cropped to a circle and centered in a transparent frame.
/// Transparent pixels inside the circle are composited over light gray, as on GitHub, so the circle has no holes.
struct CircularCrop {
    private static let backgroundGrayLevel: UInt16 = 236

    /// The size of the frame, in pixels of the source image.
    let size: Size
    private let image: Bitmap
    /// The position of the image's top-left corner in the frame.
    private let imageOrigin: (x: Int, y: Int)
    private let radius: Float

    /// Creates a crop whose frame has the same width-to-height ratio as `aspectRatio`.
    init(_ image: Bitmap, aspectRatio: Size) {
        let diameter = min(image.width, image.height)
        let shorterSide = max(min(aspectRatio.width, aspectRatio.height), 1)
        self.image = image
        size = Size(
            width: diameter * aspectRatio.width / shorterSide, height: diameter * aspectRatio.height / shorterSide)
        imageOrigin = ((size.width - image.width) / 2, (size.height - image.height) / 2)
        radius = Float(diameter) / 2
    }

    /// Scales the frame to `outputSize` pixels with nearest-neighbor sampling.
    /// Returns nil if `outputSize` is not a valid size for a `Bitmap`.
    func resampled(to outputSize: Size) -> Bitmap? {
        guard var output = Bitmap(width: outputSize.width, height: outputSize.height) else { return nil }
        let sampleXs = (0..<outputSize.width).map { (2 * $0 + 1) * size.width / (2 * outputSize.width) }
        let sourceBytes = image.bytes.span.bytes
        var outputSpan = output.bytes.mutableSpan
        var outputBytes = outputSpan.mutableBytes
        for row in 0..<outputSize.height {
            let y = (2 * row + 1) * size.height / (2 * outputSize.height)
            let dy = Float(2 * y + 1 - size.height) / 2
            for (column, x) in sampleXs.enumerated() {
                let dx = Float(2 * x + 1 - size.width) / 2
                // The fraction of the pixel that is inside the circle, for antialiasing.
                let coverage = min(radius - (dx * dx + dy * dy).squareRoot() + 0.5, 1)
                let sourceX = x - imageOrigin.x
                let sourceY = y - imageOrigin.y
                guard coverage > 0, (0..<image.width).contains(sourceX), (0..<image.height).contains(sourceY) else {
                    continue
                }
                var pixel = sourceBytes.unsafeLoadUnaligned(
                    fromByteOffset: (sourceY * image.width + sourceX) * 4, as: SIMD4<UInt8>.self)
                if pixel.w < 255 { pixel = Self.compositeOverBackground(pixel) }
                pixel.w = UInt8(coverage * 255)
                outputBytes.storeBytes(
                    of: pixel, toByteOffset: (row * outputSize.width + column) * 4, as: SIMD4<UInt8>.self)
            }
        }
        return output
    }

    private static func compositeOverBackground(_ pixel: SIMD4<UInt8>) -> SIMD4<UInt8> {
        let alpha = UInt16(pixel.w)
        let weightedSum = SIMD4<UInt16>(truncatingIfNeeded: pixel) &* alpha &+ backgroundGrayLevel * (255 - alpha)
        return SIMD4<UInt8>(truncatingIfNeeded: weightedSum / 255)
    }
}
