import ImageCodecs
import Testing

@testable import TerminalUI

private typealias Shape = @Sendable (_ x: Int, _ y: Int) -> Bool

@Suite struct MosaicTests {
    private static let redPixel: [UInt8] = [200, 0, 0, 255]
    private static let bluePixel: [UInt8] = [0, 0, 90, 255]
    private static let transparentPixel: [UInt8] = [0, 0, 0, 0]
    private let red = Color.rgb(200, 0, 0)
    private let blue = Color.rgb(0, 0, 90)

    /// Renders one cell whose pixels are `inside` where `shape` is true and `outside` elsewhere.
    private func renderCell(
        inside: [UInt8] = redPixel, outside: [UInt8] = bluePixel, colorDepth: ColorDepth = .trueColor, shape: Shape
    ) throws -> Glyph {
        var bitmap = try #require(Bitmap(width: 8, height: 8))
        bitmap.bytes = (0..<64).flatMap { shape($0 % 8, $0 / 8) ? inside : outside }
        var palette = Palette(colorDepth)
        let chafa = ChafaCanvas(mosaicSize: Size(width: 1, height: 1))
        return try #require(chafa.renderMosaic(of: bitmap, palette: &palette).first)
    }

    @Test func horizontalEdgeSelectsALowerBlock() throws {
        #expect(try renderCell { _, y in y >= 5 } == Glyph("▃", Style(red, on: blue)))
    }

    @Test func verticalEdgeSelectsALeftBlock() throws {
        #expect(try renderCell { x, _ in x < 2 } == Glyph("▎", Style(red, on: blue)))
    }

    // Each of the following shapes has an inverse block, which looks the same with its colors swapped.

    @Test func cornerSelectsAQuadrant() throws {
        let glyph = try renderCell { x, y in x >= 4 && y < 4 }
        #expect([Glyph("▝", Style(red, on: blue)), Glyph("▙", Style(blue, on: red))].contains(glyph))
    }

    @Test func checkerboardSelectsDiagonalQuadrants() throws {
        let glyph = try renderCell { x, y in (x < 4) == (y < 4) }
        #expect([Glyph("▚", Style(red, on: blue)), Glyph("▞", Style(blue, on: red))].contains(glyph))
    }

    @Test func transparentTopHalfKeepsTheTerminalBackground() throws {
        let glyph = try renderCell(outside: Self.transparentPixel) { _, y in y >= 4 }
        #expect([Glyph("▄", Style(red)), Glyph("▀", Style(red, attributes: .reverse))].contains(glyph))
    }

    @Test func transparentBottomHalfKeepsTheTerminalBackground() throws {
        let glyph = try renderCell(inside: Self.transparentPixel) { _, y in y >= 4 }
        #expect([Glyph("▀", Style(blue)), Glyph("▄", Style(blue, attributes: .reverse))].contains(glyph))
    }

    @Test func edgeIsVisibleInTheColorThatChafaBlendsWith() throws {
        let gray = Color.rgb(112, 112, 112)
        let glyph = try renderCell(inside: [112, 112, 112, 255], outside: Self.transparentPixel) { _, y in y >= 5 }
        #expect(glyph == Glyph("▃", Style(gray)))
    }

    @Test func transparentCornerDoesNotTintTheCell() throws {
        let glyph = try renderCell(outside: Self.transparentPixel) { x, y in x + y >= 3 }
        #expect([glyph.style.foreground, glyph.style.background].allSatisfy { $0 == red || $0 == .terminalDefault })
    }

    @Test func transparentCellIsBlank() throws {
        #expect(try renderCell(inside: Self.transparentPixel) { _, _ in true } == .blank)
    }

    @Test(arguments: [(ColorDepth.trueColor, Color.rgb(200, 0, 0)), (.ansi256, .indexed(160)), (.ansi16, .indexed(1))])
    func uniformCellIsASpaceInTheNearestColor(colorDepth: ColorDepth, expected: Color) throws {
        #expect(try renderCell(colorDepth: colorDepth) { _, _ in true } == Glyph(" ", Style(on: expected)))
    }
}
