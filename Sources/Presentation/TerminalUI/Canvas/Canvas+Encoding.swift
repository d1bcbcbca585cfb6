import Text

extension Line {
    /// Encodes the line without a trailing newline or cursor positioning, so the terminal can wrap it.
    package func encoded(for capabilities: TerminalCapabilities) -> [UInt8] {
        var nonInteractiveCapabilities = capabilities
        nonInteractiveCapabilities.isInteractive = false
        var canvas = Canvas(size: Size(width: displayWidth, height: 1))
        canvas.write(self, in: canvas.bounds)
        return canvas.encoded(for: nonInteractiveCapabilities).dropLast()
    }
}

extension Canvas {
    /// Encodes the canvas as newline-terminated rows, for normal scrolling output.
    package func encoded(for capabilities: TerminalCapabilities) -> [UInt8] {
        var encoder = ANSIEncoder(capabilities)
        for y in 0..<size.height {
            for (x, glyph) in glyphs(inRow: y).trimmingTrailing(while: { $0 == .blank }).enumerated() {
                encoder.writeGlyph(glyph, atColumn: x)
            }
            encoder.setStyle(.plain)
            encoder.bytes.append(UInt8(ascii: "\n"))
        }
        // The cursor position after an image varies between terminals. Each image is therefore written after all rows,
        // between a save (ESC 7) and a restore (ESC 8) of the cursor.
        for graphic in graphics {
            encoder.bytes += "\u{1B}7".utf8
            encoder.writeCSI("\(size.height - graphic.area.y)A")
            encoder.writeCSI("\(graphic.area.x + 1)G")
            encoder.bytes += graphic.bytes
            encoder.bytes += "\u{1B}8".utf8
        }
        return encoder.bytes
    }

    /// Encodes the changes that turn a screen showing `previousFrame` into this canvas.
    /// If `previousFrame` is nil or has a different size, the screen is cleared and redrawn.
    package func encodeUpdate(from previousFrame: Canvas?, for capabilities: TerminalCapabilities) -> [UInt8] {
        guard self != previousFrame else { return [] }
        var encoder = ANSIEncoder(capabilities)
        // Mode 2026 (synchronized output) makes the terminal display the frame only when it is complete.
        encoder.writeCSI("?2026h")
        if previousFrame?.size != size { encoder.writeCSI("2J") }
        let baseline = previousFrame.flatMap { $0.size == size ? $0 : nil } ?? Canvas(size: size)

        var areasToErase = baseline.graphics.filter { !graphics.contains($0) }.map(\.area)
        // Kitty stores images separately from text and needs a delete command. In other terminals, text erases them.
        if capabilities.pixelProtocol == .kitty {
            for area in areasToErase {
                encoder.bytes += "\u{1B}_Ga=d,d=P,q=2,x=\(area.x + 1),y=\(area.y + 1)\u{1B}\\".utf8
            }
            areasToErase = []
        }
        for y in 0..<size.height {
            encodeChangedCells(
                inRow: y, from: baseline, erasing: areasToErase.filter { $0.rows.contains(y) }, with: &encoder)
        }
        encoder.setStyle(.plain)
        for graphic in graphics where !baseline.graphics.contains(graphic) {
            encoder.moveCursor(x: graphic.area.x, y: graphic.area.y)
            encoder.bytes += graphic.bytes
        }
        encoder.writeCSI("?2026l")
        return encoder.bytes
    }

    private func encodeChangedCells(
        inRow y: Int, from baseline: Canvas, erasing areas: [Rect], with encoder: inout ANSIEncoder
    ) {
        var cursorColumn: Int?
        // A terminal may draw an emoji wider than its computed width, so the cells up to this column are rewritten.
        var overflowEndColumn = 0
        for (x, (glyph, previousGlyph)) in zip(glyphs(inRow: y), baseline.glyphs(inRow: y)).enumerated() {
            let isDirty = glyph != previousGlyph || x < overflowEndColumn || areas.contains { $0.columns.contains(x) }
            guard isDirty else { continue }
            for character in [glyph.character, previousGlyph.character] where character.hasAmbiguousWidth {
                overflowEndColumn = max(overflowEndColumn, x + 2 * character.unicodeScalars.count)
            }
            guard glyph.width > 0 else { continue }
            if cursorColumn != x { encoder.moveCursor(x: x, y: y) }
            encoder.writeGlyph(glyph, atColumn: x)
            cursorColumn = x + Int(glyph.width)
        }
    }
}
