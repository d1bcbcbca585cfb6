import Messages
import Ownership
import Testing

@Test(arguments: [
    ("notes", "a\0", ParseError.Reason.notUTF8),
    ("SECURITY_CONTACTS", "Mona Lisa", .invalidLogin(excerpt: "Mona Lisa")),
    ("CODEOWNERS", "* mona", .invalidCodeOwner(excerpt: "mona")),
    ("CODEOWNERS", "*\u{A0}@a", .noBreakSpaceBeforeOwner(excerpt: "\u{A0}@a")),
    ("teams.yaml", String(repeating: "[", count: 200), .nestingTooDeep(maxDepth: 100)),
])
func parseErrorHasReason(path: String, text: String, expectedReason: ParseError.Reason) {
    #expect(parseDocument(text, path: path).parseErrors.map(\.reason) == [expectedReason])
}

@Test func parsingStopsAtErrorLimit() {
    let errors = parseDocument(String(repeating: "* mona\n", count: 30), path: "CODEOWNERS").parseErrors
    #expect(errors.count == 21)
    #expect(errors.last?.reason == .tooManyErrors)
}

@Test(arguments: [("org.yaml", "YAML"), (".all-contributorsrc", "JSON")])
func syntaxErrorMessageNamesSyntax(path: String, syntaxName: String) throws {
    let error = try #require(parseDocument("{", path: path).parseErrors.first)
    #expect(error.message.hasPrefix("Invalid \(syntaxName): "))
}

@Test func errorMessageContainsNoControlCharacters() throws {
    let error = try #require(parseDocument("* a\u{1B}[2Jb", path: "CODEOWNERS").parseErrors.first)
    #expect(!error.message.unicodeScalars.contains("\u{1B}"))
}
