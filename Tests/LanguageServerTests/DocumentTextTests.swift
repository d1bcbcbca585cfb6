import FakeGitHub
import Ownership
import TestSupport
import Testing

@testable import LanguageServer

private let documentStart = Position(line: 0, character: 0)

/// Returns every valid position in `scalars` with its scalar index. This is a naive oracle for `TextBuffer`.
private func listPositions(in scalars: [Unicode.Scalar]) -> [(index: Int, position: Position)] {
    var position = documentStart
    var positions = [(0, position)]
    for (index, scalar) in scalars.enumerated() {
        if scalar == "\r", scalars.dropFirst(index + 1).first == "\n" { continue }
        position.character += scalar.utf16.count
        if scalar == "\r" || scalar == "\n" { position = Position(line: position.line + 1, character: 0) }
        positions.append((index + 1, position))
    }
    return positions
}

@Test func randomEditsMatchNaiveImplementation() throws {
    var random = SeededGenerator(seed: 1)
    let fragments = ["\n", "\r", "\r\n", "a", "é", "😀", "\u{301}", "a line that is too long to be stored inline"]
    for _ in 0..<scaleIterationCount(100) {
        var scalars: [Unicode.Scalar] = []
        var buffer = TextBuffer("")
        for _ in 0..<15 {
            let positions = listPositions(in: scalars)
            let bounds = [random.pickElement(from: positions), random.pickElement(from: positions)].sorted {
                $0.index < $1.index
            }
            let newText = random.nextText(from: fragments, maxFragmentCount: 4)
            _ = try buffer.replaceRange(TextRange(start: bounds[0].position, end: bounds[1].position), with: newText)
            scalars.replaceSubrange(bounds[0].index..<bounds[1].index, with: newText.unicodeScalars)
            let expectedBytes = Array(String(String.UnicodeScalarView(scalars)).utf8)
            try #require(buffer.copyBytes(ofLines: 0..<buffer.lineCount) == expectedBytes)
            try #require(buffer.byteCount == expectedBytes.count)
            try #require(buffer.lineCount - 1 == listPositions(in: scalars).last?.position.line)
        }
    }
}

@Test func changeExceedingRewriteLimitThrows() throws {
    let document = OpenDocument(uri: "file:///notes.md")
    let insertion = ContentChange(range: TextRange(start: documentStart, end: documentStart), text: "\n")
    let changes =
        [ContentChange(text: String(repeating: "\n", count: 900_000))] + repeatElement(insertion, count: 100_000)
    #expect(throws: ResponseError.tooManyEdits) { try document.applyChanges(changes, version: 1) }
}

@Test func documentExceedingLineLimitThrows() throws {
    let document = OpenDocument(uri: "file:///notes.md")
    let change = ContentChange(text: String(repeating: "\n", count: Limits.maxDocumentLineCount))
    #expect(throws: ResponseError.documentTooLarge) { try document.applyChanges([change], version: 1) }
}

@Test func columnPastEndOfLineOrInsideSurrogatePairIsRoundedDown() {
    let buffer = TextBuffer("a😀b\r\nc")
    #expect(buffer.linePrefix(before: Position(line: 0, character: .max)) == "a😀b")
    #expect(buffer.linePrefix(before: Position(line: 0, character: 2)) == "a")
}

@Test(arguments: ["notes.md", "notes.rst", "notes.html", "notes.txt", "COMMIT_EDITMSG"])
func parsingByRegionMatchesFullParse(fileName: String) throws {
    var random = SeededGenerator(seed: 2)
    let filler = String(repeating: "word ", count: 120)
    let blocks = [
        "text @mona \(filler)\n\n", "```\n@hana\n\nmore @hana\n```\n\n", "- item\n\n    goes on @ada\n\n",
        "a `x @y` @z\n\n",
        "Example::\n\n    @hana\n\nend\n\n", "<pre>\n@hana\n</pre> @ada\n\n", "# @hana\n\n",
        "github.com/ada \(filler)\r\n\r\n",
    ]
    for _ in 0..<scaleIterationCount(1) {
        let document = OpenDocument(uri: "file:///" + fileName)
        let text = (0..<200).map { _ in random.pickElement(from: blocks) }.joined()
        try document.applyChanges([.init(text: text)], version: 1)
        let fullParse = ParsedRegion(0..<document.text.lineCount, of: document.text, path: fileName)
        document.beginDiagnosticsJob()
        let insertion = ContentChange(range: TextRange(start: documentStart, end: documentStart), text: "new\n\n\n")
        try document.applyChanges([insertion], version: 2)
        #expect(!document.endDiagnosticsJob(fullParse: fullParse, parseRestartLines: fullParse.findParseRestartLines()))
        try document.applyChanges([.init(text: "newer\n\n" + text)], version: 3)

        var nextLine = 0
        var handleNames: [String] = []
        var regionCount = 0
        while nextLine < document.text.lineCount {
            let region = document.parseRegion(containing: nextLine...nextLine)
            handleNames += region.document.mentions.map(\.handle.name)
            nextLine = region.lineRange.upperBound
            regionCount += 1
        }
        #expect(regionCount > 1)
        #expect(handleNames == fullParse.document.mentions.map(\.handle.name))
    }
}
