import FakeGitHub
import ImageCodecs
import Testing

private let imageFormats: [FakeAvatar.Format] = [.png, .jpeg, .gif]

@Test(arguments: imageFormats)
func decodedPixelsMatchTheSourceImage(format: FakeAvatar.Format) throws {
    let image = FakeAvatar(variant: 3, format: format)
    let bitmap = try #require(Bitmap(decoding: image.encodedBytes))
    let rgbSamples = bitmap.bytes.enumerated().filter { $0.offset % 4 != 3 }.map(\.element)
    #expect(bitmap.width == 128)
    #expect(rgbSamples.count == image.rgbPixels.count)
    let totalError = zip(rgbSamples, image.rgbPixels).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }
    #expect(totalError / rgbSamples.count < 16)
}

@Test(arguments: imageFormats)
func truncatedImageIsRejected(format: FakeAvatar.Format) {
    let imageData = FakeAvatar(variant: 3, format: format).encodedBytes
    #expect(Bitmap(decoding: Array(imageData.prefix(imageData.count / 2))) == nil)
}

@Test func oversizedJPEGIsRejected() throws {
    var jpeg = FakeAvatar(variant: 1, format: .jpeg).encodedBytes
    let frameHeaderIndex = try #require(jpeg.firstRange(of: [0xFF, 0xC0])).lowerBound
    jpeg.replaceSubrange(frameHeaderIndex + 5..<frameHeaderIndex + 9, with: [0xF0, 0, 0xF0, 0])
    #expect(Bitmap(decoding: jpeg) == nil)
}

@Test func oversizedGIFIsRejected() {
    let screenDescriptor: [UInt8] = [255, 255, 255, 255, 0x80, 0, 0, 0, 0, 0, 9, 9, 9]
    let frame: [UInt8] = [0x2C, 0, 0, 0, 0, 255, 255, 255, 255, 0, 2, 1, 0, 0]
    #expect(Bitmap(decoding: "GIF89a".utf8 + screenDescriptor + frame) == nil)
}

@Test func oversizedPNGIsRejected() {
    let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10]
    // The IHDR chunk declares 65,535 by 65,535 pixels and has a valid CRC.
    let headerChunk: [UInt8] = [
        0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 255, 255, 0, 0, 255, 255, 8, 6, 0, 0, 0, 0xB6, 0x05, 0xD9, 0x50,
    ]
    let dataChunkHeader: [UInt8] = [0, 0, 0, 0, 73, 68, 65, 84]
    #expect(Bitmap(decoding: signature + headerChunk + dataChunkHeader) == nil)
}
