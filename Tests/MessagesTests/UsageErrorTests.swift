import FakeGitHub
import Messages
import Model
import Query
import TestSupport
import Testing
import Text

@Test(arguments: [
    ("https://github.com/acme/widget", "Use contributors:acme/widget or stargazers:acme/widget."),
    ("folowers:mona", "Did you mean 'followers'?"), ("users:0", "Use the form users:100."),
    ("team:acme", "Use the form team:ORG/SLUG."),
    ("contributors:acme/..", "Use the form contributors:OWNER/REPO."), ("user:a?b", "Use the form user:LOGIN."),
])
func sourceErrorSuggestsFix(text: String, expectedFix: String) throws {
    let error = try #require(throws: SourceError.self) { try Source(parsing: text) }
    #expect(error.usageError.fix == expectedFix)
}

@Test(arguments: [
    ("langauge:go", "'language:go'"), ("-followers:@me", "'-in:followers:@me'"),
    ("followers:>many", "followers:10..50"),
    ("created:2021-02-31", "created:2020"), ("type:robot", "bot"), ("company:", "after the colon"),
    ("shoe:42", #"'"shoe:42"'"#), ("is:bot", "type:bot"), ("is:bussy", "busy"), ("role:onwer", "owner"),
    ("in:org:acme AND role:owner", "Remove it"), ("is:busy and -type:bot", #"'"and"'"#),
    ("is:busy or is:former", "write OR"), ("is:busy OR type:bot Or is:former", "write OR"),
    (String(repeating: "a ", count: 65), "at most 64 terms"),
])
func queryErrorSuggestsFix(text: String, expectedSubstring: String) throws {
    let error = try #require(throws: QueryError.self) { try Query(parsing: [text]) }
    #expect(error.usageError.fix.contains(expectedSubstring))
}

@Test func everyErrorForRandomQueriesHasFix() {
    let fragments =
        Query.Qualifier.allKeywords.map { " \($0):" } + [
            ">", "<=", "..", "2020", "-01", "9999", "4294967295", "k", "\"", " -", ",", " OR ", "write", "owner",
            "acme", "/*",
        ]
    var generator = SeededGenerator(seed: 3)
    for _ in 0..<scaleIterationCount(3000) {
        do {
            _ = try Query(parsing: [generator.nextText(from: fragments, maxFragmentCount: 6)])
        } catch {
            #expect(!error.usageError.fix.isEmpty)
        }
    }
}
