import FakeGitHub
import Model
import Ownership
import TestSupport
import Testing

/// The tokens from which random input is generated.
private let fuzzTokens: [String] = [
    "@", "mona", " ", "\n", "\n\n", "  ", "- ", ": ", "[", "]", "{", "}", "`", "```", "_", "\\", "/", "#", "\"", "'",
    "&a ", "*a", "|", ">", "? ", "::", "<code>", "</code>", "github.com/", "1+", "@users.noreply.github.com", "[bot]",
    "approvers", "aliases", "members", "github", "---", "!!str ", "\\ud",
]

/// Expects that mentions are sorted, disjoint and equal to their source text, and that error offsets are in bounds.
private func expectParserInvariants(for bytes: [UInt8], path: String) {
    let document = Document(path: path, bytes: bytes)
    var previousEnd = 0
    for mention in document.mentions {
        #expect(mention.fullRange.lowerBound >= previousEnd, "\(path): \(bytes)")
        previousEnd = mention.nameRange.upperBound
        #expect(bytes[mention.nameRange].filter { $0 != UInt8(ascii: "\\") } == Array(mention.handle.name.utf8))
        #expect(mention.handle.name.split(separator: "/").allSatisfy { Login.isValid($0) })
    }
    #expect(document.parseErrors.allSatisfy { (0...bytes.count).contains($0.offset) })
}

@Test(arguments: SampleFile.allSamples) func corruptedInputPreservesParserInvariants(_ sample: SampleFile) {
    var random = SeededGenerator(seed: 13)
    for _ in 0..<scaleIterationCount(200) {
        var bytes = Array(sample.text.utf8)
        bytes.insert(
            contentsOf: random.nextText(from: fuzzTokens, maxFragmentCount: 4).utf8,
            at: random.nextInteger(in: 0...bytes.count))
        expectParserInvariants(for: bytes, path: sample.path)
        expectParserInvariants(for: random.corruptBytes(bytes), path: sample.path)
        expectParserInvariants(
            for: Array(random.nextText(from: fuzzTokens, maxFragmentCount: 30).utf8), path: sample.path)
    }
}

@Test(arguments: SampleFile.allSamples) func renamingRoundTripPreservesBytes(_ sample: SampleFile) throws {
    let document = parseDocument(sample.text.replacing("\\_", with: "_"), path: sample.path)
    let renamedDocument = try #require(document.renamingMentions { "new-" + $0.handle.name })
    #expect(renamedDocument.renamingMentions { String($0.handle.name.dropFirst(4)) }?.bytes == document.bytes)
}

@Test(arguments: [("notes", "`a` "), ("notes", "a #\n"), ("a.md", "`a` "), ("CODEOWNERS", "a\n")])
func exceedingItemLimitIsParseError(path: String, item: String) {
    #expect(parseDocument(String(repeating: item, count: 500_001), path: path).parseErrors.count == 1)
}
