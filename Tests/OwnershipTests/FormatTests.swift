import Model
import Ownership
import Testing

@Test(arguments: SampleFile.allSamples) func parserFindsExactlyTheExpectedMentions(_ sample: SampleFile) {
    let document = parseDocument(sample.text, path: sample.path)
    #expect(document.mentionSummary == sample.expectedSummary)
    #expect(document.parseErrors == [])
}

@Test(arguments: SampleFile.allSamples) func byteOrderMarkAndWhitespaceDoNotAffectMentions(_ sample: SampleFile) {
    let variants = [
        "\u{FEFF}" + sample.text, sample.text.replacing("\n", with: "\r\n"), sample.text.replacing("\n", with: "\r"),
        sample.text.replacing("\n", with: " \t\n"),
        sample.text.replacing("- ", with: "-\t").replacing("-\t>8", with: "- >8"),
    ]
    for text in variants {
        #expect(parseDocument(text, path: sample.path).mentionSummary == sample.expectedSummary, "\(text)")
    }
}

@Test(arguments: SampleFile.allSamples) func formatDetectionIgnoresFileNameCase(_ sample: SampleFile) {
    #expect(parseDocument(sample.text, path: sample.path.lowercased()).mentionSummary == sample.expectedSummary)
}

@Test(arguments: [
    ("OWNERS", "Approvers: [a]\nemeritus_approvers: [b]", [Handle.Usage.ordinary, .emeritus]),
    ("CODEOWNERS", "* @a", [.codeOwner]), ("README.md", "@acme/kit", [.possibleTeam]),
    ("MAINTAINERS.md", "@acme/core", [.ordinary]),
])
func handleUsageDependsOnFormatAndKey(path: String, text: String, expectedUsages: [Handle.Usage]) {
    #expect(parseDocument(text, path: path).mentions.map(\.handle.usage) == expectedUsages)
}

@Test(arguments: [
    ("OWNERS", "approvers:\n- a\nreviewers: [b\n", 3), ("OWNERS", "approvers:\n- a\n  - b\n", 2),
    ("org.yaml", "admins:\n- a\n- \"b\n\n", 3), ("CODEOWNERS", "* @a\n/b mona\n", 2),
    ("SECURITY_CONTACTS", "a\nMona Lisa\n", 2), (".all-contributorsrc", "{\n\"a\": \"1\"\n\"b\": 2}", 3),
    ("notes", "a\n\0", 2), ("CODEOWNERS", "*\u{A0}@a", 1),
    ("teams.yaml", "a: 1\nb: " + String(repeating: "[", count: 2000), 2),
])
func parseErrorIsReportedOnInvalidLine(path: String, text: String, expectedLine: Int) {
    #expect(parseDocument(text, path: path).errorLineNumbers == [expectedLine])
}

@Test func locationHasScalarAndUTF16Columns() throws {
    let document = parseDocument("\u{FEFF}é😀 @mona", path: "notes")
    var converter = TextLocationConverter(document.bytes)
    let location = converter.location(of: try #require(document.mentions.first).fullRange.lowerBound)
    #expect(location.line == 1)
    #expect(location.column == 4)
    #expect(location.utf16Column == 5)
}

@Test func isCodeIsTrueOnlyInsideCodeSpan() {
    let document = parseDocument("a `b @` @", path: "a.md")
    #expect(document.isCode(at: 5))
    #expect(!document.isCode(at: 8))
}

@Test func renamingQuotesNumericLoginInYAML() {
    let document = parseDocument("approvers: [a, 'b'] # a\r\n", path: "OWNERS")
    #expect(document.renamingMentions { _ in "123" }?.bytes == Array("approvers: [\"123\", '123'] # a\r\n".utf8))
}

@Test func renamingToAliasNameReturnsNil() {
    let document = parseDocument("approvers: [a, 'b'] # a\r\n", path: "OWNERS")
    #expect(document.renamingMentions { _ in "Leads" }?.bytes == nil)
}

@Test(arguments: [
    "@a,@b", "@a, @b", "@a;@b", "@a.", "@a/@b", "(@a)", "@a@b", "@acme/", "@a\\_b", "github.com/a", "a@example.org,",
    "@a,b@example.org", "a@example.org;b@example.org", "<a@example.org>", "a@example.org.", "a@",
    "1+a@users.noreply.github.com,",
])
func malformedCodeOwnerIsParseError(owners: String) {
    let document = parseDocument("* @a a.b+c@example.org#c\n/d \(owners)\n", path: "CODEOWNERS")
    #expect(document.errorLineNumbers == [2])
}
