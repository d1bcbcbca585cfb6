import Ownership
import Testing

private func parseMarkdown(repeating text: String, count: Int, prefix: String = "", suffix: String = "") -> Document {
    parseDocument(prefix + String(repeating: text, count: count) + suffix, path: "README.md")
}

@Test(arguments: ["", "> ", "- ", "1. "]) func deepNestingIsRefusedAtItsLine(outerMarker: String) {
    let document = parseMarkdown(repeating: ">", count: 101, prefix: "\n" + outerMarker)
    #expect(document.parseErrors.map(\.reason) == [.nestingTooDeep(maxDepth: 100)])
    #expect(document.errorLineNumbers == [2])
}

@Test func nestingAtTheLimitIsParsed() {
    #expect(parseMarkdown(repeating: ">", count: 100, suffix: " @mona").mentionSummary == "1:mona")
}

@Test func markersInACodeBlockAreNotNesting() {
    let document = parseMarkdown(repeating: ">", count: 200, prefix: "```\n", suffix: "\n```\n@mona")
    #expect(document.mentionSummary == "4:mona")
}

@Test(arguments: ["- ", "1. ", "[", "![", "*", "_a "]) func maskedSyntaxDoesNotNest(text: String) {
    #expect(parseMarkdown(repeating: text, count: 5000, suffix: " @mona").mentionSummary == "1:mona")
}

@Test func nestedBlockCountIsLimited() {
    let document = parseMarkdown(repeating: String(repeating: ">", count: 100) + "\n\n", count: 5100)
    #expect(document.parseErrors.map(\.reason) == [.tooManyItems(.nestedBlocks, maxCount: 500_000)])
}

@Test func delimiterCountIsLimited() {
    let document = parseMarkdown(repeating: "<", count: 4_000_001)
    #expect(document.parseErrors.map(\.reason) == [.tooManyItems(.delimiters, maxCount: 4_000_000)])
}
