import TerminalUI
import Testing

private func makeCanvas(_ lines: [Line]) -> Canvas {
    var canvas = Canvas(size: Size(width: 8, height: lines.count))
    canvas.write(lines: lines, in: canvas.bounds)
    return canvas
}

private func makeCapabilities(_ environment: [String: String] = [:], isTerminal: Bool = true) -> TerminalCapabilities {
    TerminalCapabilities(environment: environment, isTerminal: isTerminal, colorOverride: nil)
}

/// Decodes `bytes` as UTF-8, with each ESC shown as `^`.
private func formatOutput(_ bytes: [UInt8]) -> String {
    String(decoding: bytes, as: UTF8.self).replacing("\u{1B}", with: "^")
}

@Test func overwritingHalfOfAWideCharacterClearsTheOtherHalf() {
    var canvas = makeCanvas([[Span("北京市政府")]])
    #expect(canvas.plainTextRows == ["北京市…"])
    canvas.setGlyph(Glyph("x"), x: 1, y: 0)
    canvas.setGlyph(Glyph("y"), x: 4, y: 0)
    #expect(canvas.plainTextRows == [" x京y …"])
}

@Test func truncatedSpanKeepsItsLeadingSpace() {
    #expect(makeCanvas([[Span("@rtl"), Span(" no longer visible")]]).plainTextRows == ["@rtl no…"])
}

@Test(
    arguments: [
        ([:], false, "Zoë─北\n"), (["LANG": "C"], false, "Zoe-??\n"),
        (["CLICOLOR_FORCE": "1"], false, "^[0;1;36mZoë─北^[0m\n"),
        (["NO_COLOR": "1"], true, "^]8;;https://x^\\^[0;1mZoë─北^]8;;^\\^[0m\n"),
    ] as [([String: String], Bool, String)])
func encodingUsesOnlySupportedFeatures(environment: [String: String], isTerminal: Bool, expected: String) {
    let canvas = makeCanvas([[Span("Zoë─北", Style(.indexed(6), attributes: .bold).linking(to: "https://x"))]])
    #expect(formatOutput(canvas.encoded(for: makeCapabilities(environment, isTerminal: isTerminal))) == expected)
}

@Test func updateWritesOnlyChangedCells() {
    let oldFrame = makeCanvas([[Span("same")], [Span("old one")]])
    let newFrame = makeCanvas([[Span("same")], [Span("old ape")]])
    let output = newFrame.encodeUpdate(from: oldFrame, for: makeCapabilities())
    #expect(formatOutput(output) == "^[?2026h^[2;5Hap^[?2026l")
}

@Test func updateOfAnUnchangedFrameIsEmpty() {
    let frame = makeCanvas([[Span("same")]])
    #expect(frame.encodeUpdate(from: frame, for: makeCapabilities()) == [])
}

@Test(arguments: [(PixelProtocol.kitty, "^_Ga=d,d=P,q=2,x=1,y=1^\\"), (.sixel, "^[1;1H  ")])
func movedImageIsErasedFromItsOldPosition(pixelProtocol: PixelProtocol, eraseSequence: String) {
    var capabilities = makeCapabilities()
    capabilities.pixelProtocol = pixelProtocol
    var oldFrame = makeCanvas([[], []])
    var newFrame = makeCanvas([[], []])
    oldFrame.addGraphic(Array("IMG".utf8), in: Rect(x: 0, y: 0, width: 2, height: 1))
    newFrame.addGraphic(Array("IMG".utf8), in: Rect(x: 0, y: 1, width: 2, height: 1))
    let output = newFrame.encodeUpdate(from: oldFrame, for: capabilities)
    #expect(formatOutput(output) == "^[?2026h\(eraseSequence)^[2;1HIMG^[?2026l")
}

@Test func kittyIsDetectedFromTheTerminalType() {
    #expect(TerminalCapabilities.detectPixelProtocol(in: ["TERM": "xterm-kitty"]) == .kitty)
}

@Test func tmuxDisablesPixelProtocols() {
    #expect(TerminalCapabilities.detectPixelProtocol(in: ["TERM_PROGRAM": "iTerm.app", "TMUX": "/tmp/tmux"]) == nil)
}
