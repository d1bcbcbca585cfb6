import Synchronization

/// A generated avatar. Each image is encoded once per process, and equal avatars share the encoded bytes.
package struct FakeAvatar: Hashable, Sendable {
    /// The file format of an avatar.
    package enum Format: CaseIterable, Sendable {
        case png
        case jpeg
        case gif
    }

    /// The width and height in pixels.
    package static let sideLength: Int = 128
    private static let variantCount = 1_024
    private static let encodedBytesCache = Mutex<[FakeAvatar: [UInt8]]>([:])

    package let variant: Int
    package let format: Format
    package let isIdenticon: Bool

    /// If `format` is nil, the format is derived from `variant`, and identicons are PNG.
    package init(variant: Int, format: Format? = nil, isIdenticon: Bool = false) {
        let defaultFormats: [Format] = [.png, .jpeg, .png, .jpeg, .png, .jpeg, .gif]
        self.variant = Int(variant.magnitude % UInt(Self.variantCount))
        self.format = format ?? (isIdenticon ? .png : defaultFormats[self.variant % defaultFormats.count])
        self.isIdenticon = isIdenticon
    }

    /// The unencoded image as RGB bytes in row-major order.
    package var rgbPixels: [UInt8] {
        (isIdenticon ? Canvas.makeIdenticon(variant: variant) : CartoonAvatar(variant: variant).drawCanvas())
            .renderRGB()
    }

    package var encodedBytes: [UInt8] {
        // The lock also protects the global variable that giflib's quantizer uses for sorting.
        Self.encodedBytesCache.withLock { cache in
            if let bytes = cache[self] { return bytes }
            let bytes = format.encodeImage(rgbPixels, sideLength: Self.sideLength)
            cache[self] = bytes
            return bytes
        }
    }

    /// A different avatar for the same account. The variant offset is even, which preserves the hair length.
    var nextUpload: FakeAvatar { FakeAvatar(variant: variant + 74) }

    /// An integer that is unique for each combination of `variant`, `format` and `isIdenticon`.
    var fingerprint: Int {
        (variant * 4 + (Format.allCases.firstIndex(of: format) ?? 0)) * 2 + (isIdenticon ? 1 : 0)
    }
}
