import FakeGitHub
import TerminalUI
import TestSupport
import Testing

private let keyEncodings: [(input: String, key: Key)] = [
    ("j", .character("j")), ("é", .character("é")), ("北", .character("北")), ("\r", .enter), ("\t", .tab),
    ("\u{7F}", .backspace),
    ("\u{3}", .control("c")), ("\u{1B}[A", .up), ("\u{1B}OB", .down), ("\u{1B}[1;5C", .wordRight), ("\u{1B}[D", .left),
    ("\u{1B}[3~", .delete), ("\u{1B}b", .alt("b")), ("\u{1B}\u{7F}", .altBackspace), ("\u{1B}[F", .end),
    ("\u{1B}[1~", .home),
    ("\u{1B}[6~", .pageDown), ("\u{1B}[Z", .backTab), ("\u{1B}[<0;12;5M", .click(x: 11, y: 4)),
    ("\u{1B}[<65;1;1M", .wheelDown),
    ("\u{1B}[200~q\r\u{1B}[A\u{1B}[201~", .paste("q\r\u{1B}[A")),
]

@Test func keysAreParsedAcrossArbitraryReadBoundaries() {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<scaleIterationCount(300) {
        let encodings = (0..<6).map { _ in random.pickElement(from: keyEncodings) }
        var remainingBytes = encodings.flatMap(\.input.utf8)[...]
        var parser = KeyParser()
        var parsedKeys: [Key] = []
        while !remainingBytes.isEmpty {
            let chunkSize = random.nextInteger(in: 1...5)
            parsedKeys += parser.feed(Array(remainingBytes.prefix(chunkSize)))
            remainingBytes = remainingBytes.dropFirst(chunkSize)
        }
        #expect(parsedKeys == encodings.map(\.key))
    }
}

@Test func loneEscapeIsReportedOnlyAfterAFlush() {
    var parser = KeyParser()
    #expect(parser.feed([0x1B]) == [])
    #expect(parser.flushPendingInput() == [.escape])
}

@Test func terminalResponsesAndMouseReleasesAreIgnored() {
    var parser = KeyParser()
    #expect(parser.feed(Array("\u{1B}[?62;4c\u{1B}[6;20;10t\u{1B}[<0;1;1m".utf8)) == [])
}

@Test func parserRecoversFromCorruptInput() {
    var random = SeededGenerator(seed: 2)
    for _ in 0..<scaleIterationCount(500) {
        var parser = KeyParser()
        let validInput = (0..<4).flatMap { _ in random.pickElement(from: keyEncodings).input.utf8 }
        _ = parser.feed(random.corruptBytes(validInput) + "\u{1B}[201~".utf8)
        _ = parser.flushPendingInput()
        #expect(parser.feed(Array("q".utf8)) == [.character("q")])
    }
}
