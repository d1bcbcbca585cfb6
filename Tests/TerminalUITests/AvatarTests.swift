import FakeGitHub
import ImageCodecs
import TestSupport
import Testing

@testable import TerminalUI

@Test(arguments: [FakeAvatar.Format.png, .jpeg, .gif])
func corruptImageDrawsTheFallbackOnlyIfDecodingFails(format: FakeAvatar.Format) {
    var random = SeededGenerator(seed: 9)
    let validData = FakeAvatar(variant: 2, format: format).encodedBytes
    let cache = AvatarRenderCache(
        capabilities: TerminalCapabilities(environment: [:], isTerminal: false, colorOverride: true))
    for _ in 0..<scaleIterationCount(40) {
        let corruptData = random.corruptBytes(validData)
        var canvas = Canvas(size: Size(width: 4, height: 2))
        let canvases = cache.drawBatch {
            cache.drawAvatar(corruptData, accountID: 1, in: canvas.bounds, on: &canvas) {
                $0.setGlyph(Glyph("?"), x: 0, y: 0)
            }
            return [canvas]
        }
        let showsFallback = canvases[0].plainTextRows == ["?", ""]
        #expect(showsFallback == (Bitmap(decoding: corruptData) == nil))
        #expect(canvases[0] != Canvas(size: canvas.size))
    }
}

@Test(arguments: [(PixelProtocol.kitty, "\u{1B}_G"), (.sixel, "\u{1B}P"), (.iterm, "\u{1B}]1337;File")])
func avatarUsesThePixelProtocolUnlessItIsClipped(pixelProtocol: PixelProtocol, expectedPrefix: String) {
    var capabilities = TerminalCapabilities(
        environment: ["COLORTERM": "truecolor"], isTerminal: true, colorOverride: nil)
    capabilities.pixelProtocol = pixelProtocol
    let cache = AvatarRenderCache(capabilities: capabilities)
    let imageData = FakeAvatar(variant: 1).encodedBytes

    var fullCanvas = Canvas(size: Size(width: 12, height: 6))
    cache.drawAvatar(imageData, accountID: 1, in: fullCanvas.bounds, on: &fullCanvas) { _ in }
    #expect(fullCanvas.graphics.map { $0.bytes.starts(with: expectedPrefix.utf8) } == [true])

    var clippedCanvas = Canvas(size: Size(width: 12, height: 3))
    cache.drawAvatar(imageData, accountID: 1, in: fullCanvas.bounds, on: &clippedCanvas) { _ in }
    let output = clippedCanvas.encoded(for: capabilities)
    #expect(clippedCanvas.graphics.isEmpty)
    #expect(output.starts(with: " ".utf8), "The corner outside the circle must be blank.")
    #expect(output.contains("8;2;".utf8), "The mosaic must use 24-bit color.")
}

@Test(arguments: [0xF8CFAE, 0xE2AC80, 0xCB9063, 0xAD734A, 0x8E5B3B, 0x784C34, 0x543626])
func skinToneMapsToBrownIn256Colors(skinRGB: Int) {
    var palette = Palette(.ansi256)
    let color = palette.findNearestColor(toRGB: skinRGB)
    // A brown in the color cube has more red than green, and more green than blue.
    let brownOffsets = (0..<216).filter { $0 / 36 > $0 / 6 % 6 && $0 / 6 % 6 > $0 % 6 }
    #expect(brownOffsets.contains { color == .indexed(UInt8(16 + $0)) })
}

@Test func exactPaletteColorMapsToItsIndex() {
    var palette = Palette(.ansi256)
    #expect(palette.findNearestColor(toRGB: 0x0087D7) == .indexed(32))
}
