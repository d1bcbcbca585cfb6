import FakeGitHub
import Model
import Query
import TestSupport
import Testing
import Text

private func parseConditions(_ arguments: String...) throws -> [Query.Condition] {
    try Query(parsing: arguments).terms.map(\.condition)
}

@Test(arguments: [
    ("5", 5...5), (">100", 101...Int.max), ("<=5", Int.min...5), ("10..50", 10...50), ("1k..*", 1000...Int.max),
    ("<1,000", Int.min...999),
])
func countRangeFollowsGitHubSyntax(text: String, expectedRange: ClosedRange<Int>) throws {
    #expect(try parseConditions("followers:" + text) == [.range(.followers, expectedRange)])
}

@Test(arguments: [
    ("2020", "2020-01-01T00:00:00Z", "2020-12-31T23:59:59Z"),
    ("2020-02", "2020-02-01T00:00:00Z", "2020-02-29T23:59:59Z"),
    ("2019-12-31..2021", "2019-12-31T00:00:00Z", "2021-12-31T23:59:59Z"),
])
func dateRangeCoversWholePeriod(text: String, expectedStart: String, expectedEnd: String) throws {
    guard case .range(.created, let range) = try parseConditions("created:" + text).first else {
        Issue.record("Expected a range condition for created:\(text)")
        return
    }
    #expect(
        [range.lowerBound, range.upperBound].map { Timestamp(milliseconds: $0).iso8601String } == [
            expectedStart, expectedEnd,
        ])
}

@Test func termsSplitAtSpacesOutsideQuotes() throws {
    let query = try Query(parsing: ["-in:org:acme language:\"Jupyter Notebook\"", "TYPE:Organization *"])
    #expect(
        query.terms == [
            .init(.source(Source(kind: .org, target: "acme")), isNegated: true), .init(.language("Jupyter Notebook")),
            .init(.type(.organization)), .init(.punctuation("*", in: nil)),
        ])
}

@Test func profileURLParsesAsLogin() throws {
    #expect(try parseConditions("https://github.com/mona") == parseConditions("@mona"))
}

@Test func outerQuotesAreRemovedFromSearchSource() throws {
    #expect(try parseConditions("in:search:\"a b\"") == [.source(Source(kind: .search, target: "a b"))])
}

private let invalidQueries: [(text: String, expectedError: QueryError)] = [
    ("langauge:go", .unknownQualifier(token: "langauge:go", key: "langauge", value: "go")),
    ("shoe:42", .unknownQualifier(token: "shoe:42", key: "shoe", value: "42")),
    ("followers:@me", .sourceWithoutQualifier(token: "followers:@me", source: Source(kind: .followers, target: "@me"))),
    ("followers:>many", .invalidRange(token: "followers:>many", qualifier: .followers)),
    ("created:2021-02-31", .invalidRange(token: "created:2021-02-31", qualifier: .created)),
    ("company:", .missingValue(token: "company:")),
    ("is:bot", .typeUsedAsState(token: "is:bot", value: "bot")),
    ("type:robot", .unknownValue("robot", qualifier: .type, choices: ["user", "org", "bot"])),
    ("is:bussy", .unknownValue("bussy", qualifier: .is, choices: ["former", "busy"])),
    ("role:onwer", .unknownValue("onwer", qualifier: .role, choices: Role.allNames)),
    ("in:org:acme AND role:owner", .invalidOperator(token: "AND")),
    ("is:busy and -type:bot", .invalidOperator(token: "and")),
    ("is:busy or is:former", .invalidOperator(token: "or")),
    ("is:busy OR type:bot Or is:former", .invalidOperator(token: "Or")),
    (String(repeating: "a ", count: 65), .tooLong),
]

@Test(arguments: invalidQueries)
func invalidQueryThrowsSpecificError(text: String, expectedError: QueryError) {
    #expect(throws: expectedError) { try Query(parsing: [text]) }
}

@Test func randomQueryHasTermsUnlessItsTextIsEmpty() {
    let fragments =
        Query.Qualifier.allKeywords.map { " \($0):" } + [
            ">", "<=", "..", "2020", "-01", "9999", "4294967295", "k", "\"", " -", ",", " OR ", "write", "owner",
            "acme", "/*",
        ]
    var generator = SeededGenerator(seed: 3)
    let queries = (0..<scaleIterationCount(3000)).compactMap { _ in
        try? Query(parsing: [generator.nextText(from: fragments, maxFragmentCount: 6)])
    }
    for query in queries { #expect(query.terms.isEmpty == query.text.isEmpty) }
}

@Test func orOperatorJoinsQualifiers() throws {
    let expectedCondition = Query.Condition.anyOf([
        .init(.role([.owner])), .init(.type(.bot), isNegated: true), .init(.state(.busy)),
    ])
    #expect(try parseConditions("role:owner OR -type:bot", "OR", "is:busy") == [expectedCondition])
}

@Test(arguments: [
    ("portland OR is:busy", 3), ("is:busy OR portland", 3), (#"is:busy "or" is:former"#, 3), ("AND NOT else", 3),
    ("is:busy and more", 3), ("location:portland OR", 2),
])
func operatorIsPlainTextUnlessBetweenQualifiers(text: String, expectedTermCount: Int) throws {
    #expect(try parseConditions(text).count == expectedTermCount)
}

@Test(arguments: ["std::vector", "type::Name", "https://example.org/a", "12:30", "\"shoe:42\"", "note:", "a.org:80"])
func colonWithoutQualifierIsPlainText(text: String) throws {
    guard case .phrase(let phrase) = try parseConditions(text).first else {
        Issue.record("Expected a phrase condition for \(text)")
        return
    }
    #expect(phrase.field == nil)
}
