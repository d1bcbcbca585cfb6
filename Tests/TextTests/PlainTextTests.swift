import FakeGitHub
import TestSupport
import Testing
import Text

@Test(arguments: [
    ("a", 1), ("e\u{301}", 1), ("北", 2), ("👩🏽‍💻", 2), ("🇧🇷", 2), ("❤️", 2), ("❤", 1), ("1️⃣", 2), ("\u{200B}", 0),
])
func displayWidthCountsTerminalCells(text: String, expectedWidth: Int) {
    #expect(text.displayWidth == expectedWidth)
}

@Test func textWrapsAtSpaces() {
    #expect("one two three four".wrapped(to: 9) == ["one two", "three", "four"])
}

@Test func wrappingTruncatesTheLastAllowedLine() {
    #expect("one two three four".wrapped(to: 9, maxLines: 2) == ["one two", "three fo…"])
}

@Test func truncationDoesNotSplitWideCharacters() {
    #expect("中国北京市".truncated(to: 6) == "中国…")
}

@Test func wrappedAndTruncatedTextNeverExceedsTheMaxWidth() {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<scaleIterationCount(500) {
        let line = random.nextText().sanitizedForTerminal
        let maxWidth = random.nextInteger(in: 0...20)
        #expect(line.wrapped(to: maxWidth).allSatisfy { $0.displayWidth <= maxWidth })
        #expect(line.truncated(to: maxWidth).displayWidth <= maxWidth)
    }
}

@Test func sanitizingReplacesLineBreaksAndRemovesControlCharacters() {
    #expect("\r\n one\r\ntwo\t\u{1B}[1m\u{9B}\u{202E}end\n".sanitizedForTerminal == "one two [1mend")
}

@Test func sanitizedRandomTextHasNoControlCharacters() {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<scaleIterationCount(500) {
        let line = random.nextText().sanitizedForTerminal
        #expect(!line.unicodeScalars.contains { $0.isControl })
    }
}

@Test func suggestionCorrectsATransposition() {
    #expect(SpellChecker.findSuggestion(for: "gird", among: ["list", "grid"]) == "grid")
}

@Test func suggestionCompletesAPrefix() {
    #expect(SpellChecker.findSuggestion(for: "group", among: ["grid", "group-by"]) == "group-by")
}

@Test func unrelatedWordHasNoSuggestion() {
    #expect(SpellChecker.findSuggestion(for: "zebra", among: ["list", "grid"]) == nil)
}

@Test func integersAreFormattedWithThousandsSeparators() {
    #expect([0, 999, 1234, -1_234_567].map(\.withThousandsSeparators) == ["0", "999", "1,234", "-1,234,567"])
}

@Test func largeIntegersAreAbbreviated() {
    #expect([9999, 12_399, 250_000, 1_250_000].map(\.abbreviated) == ["9,999", "12.3k", "250k", "1.2M"])
}

@Test func shellQuotingRoundTrips() {
    let words = ["org:acme", "search:a b", "it's", "$(x)", ""]
    #expect(words.map(\.shellQuoted).joined(separator: " ").shellWords == words)
}

@Test func unterminatedShellQuoteIsRejected() {
    #expect("'open".shellWords == nil)
}
