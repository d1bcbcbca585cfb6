import FakeGitHub
import FoundationEssentials
import ImageCodecs
import Testing

/// Each argument is a 16-bit PNG of one pixel. The formats are RGB, grayscale and RGBA.
@Test(
    arguments: [
        (
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABEAIAAADA54+dAAAAD0lEQVR4nGNwcGhoOHAAAAiHAwGzcb3TAAAAAElFTkSuQmCC",
            [64, 128, 192, 255]
        ),
        (
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABEAAAAABq7kcWAAAAC0lEQVR4nGNwcAAAAMMAgd/fguYAAAAASUVORK5CYII=",
            [64, 64, 64, 255]
        ),
        (
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABEAYAAABPhRjKAAAAEUlEQVR4nGNwcGhoOHCgoQEAEAkEAW6QpiQAAAAASUVORK5CYII=",
            [64, 128, 192, 128]
        ),
    ] as [(String, [UInt8])])
func sixteenBitSamplesAreDecodedAsSRGB(base64PNG: String, expectedPixel: [UInt8]) throws {
    #expect(Bitmap(decoding: Array(try #require(Data(base64Encoded: base64PNG))))?.bytes == expectedPixel)
}

@Test func gifFrameIsDecodedAtItsOffset() {
    let screenDescriptor: [UInt8] = [2, 0, 1, 0, 0x80, 0, 0, 10, 20, 30, 0, 0, 0]
    let rightPixelFrame: [UInt8] = [0x2C, 1, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0, 0x3B]
    #expect(
        Bitmap(decoding: "GIF89a".utf8 + screenDescriptor + rightPixelFrame)?.bytes == [0, 0, 0, 0, 10, 20, 30, 255])
}

@Test(arguments: [1, 7, 300])
func randomPixelsRoundTripThroughPNG(width: Int) throws {
    var random = SeededGenerator(seed: 4)
    var bitmap = try #require(Bitmap(width: width, height: 3))
    bitmap.bytes = bitmap.bytes.map { _ in .random(in: 0...255, using: &random) }
    #expect(bitmap.encodedAsPNG().flatMap(Bitmap.init(decoding:)) == bitmap)
}
