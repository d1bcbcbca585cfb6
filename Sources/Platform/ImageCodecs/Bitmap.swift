/// A decoded image.
package struct Bitmap: Equatable, Sendable {
    /// The maximum width and height in pixels, which is GitHub's limit for avatar uploads.
    package static let maxSideLength: Int = 3000

    package let width: Int
    package let height: Int
    /// The pixels as 8-bit RGBA, in row-major order.
    package var bytes: [UInt8]

    /// Creates a transparent bitmap. Returns nil, without allocating, if a dimension is outside `1...maxSideLength`.
    package init?(width: Int, height: Int) {
        guard (1...Self.maxSideLength).contains(width), (1...Self.maxSideLength).contains(height) else { return nil }
        self.width = width
        self.height = height
        bytes = [UInt8](repeating: 0, count: width * height * 4)
    }

    /// Returns nil unless `data` is a complete PNG, JPEG or GIF file.
    package init?(decoding data: [UInt8]) {
        let bitmap: Bitmap? =
            switch ImageFormat(detectingFrom: data) {
            case .png: Self.decodePNG(data)
            case .jpeg: Self.decodeJPEG(data)
            case .gif: Self.decodeGIF(data)
            case nil: nil
            }
        guard let bitmap else { return nil }
        self = bitmap
    }
}
