/// An image file format. It is detected from the file's signature, because the avatar host can send an incorrect
/// `Content-Type`.
package enum ImageFormat: String, CaseIterable, Sendable {
    case png, jpeg, gif

    package init?(detectingFrom bytes: [UInt8]) {
        guard let format = Self.allCases.first(where: { bytes.starts(with: $0.signature) }) else { return nil }
        self = format
    }

    package var fileExtension: String { self == .jpeg ? "jpg" : rawValue }
    package var mediaType: String { "image/" + rawValue }

    private var signature: [UInt8] {
        switch self {
        case .png: [0x89] + "PNG".utf8
        case .jpeg: [0xFF, 0xD8, 0xFF]
        case .gif: Array("GIF8".utf8)
        }
    }
}
