import FakeGitHub
import Model
import TestSupport
import Testing
import Text

@Test(arguments: [
    ("mona", "user:mona"), (" @Mona\r\n", "user:Mona"), ("@me", "user:@me"), ("Followers:@ME", "followers:@me"),
    ("x[bot]", "user:x[bot]"), ("trailing-", "user:trailing-"), ("users:1,000", "users:1000"),
    ("USERS:All", "users:all"),
    ("org: acme/", "org:acme"), ("@acme/core", "team:acme/core"),
    ("contributors:acme/a.js.git", "contributors:acme/a.js"),
    ("https://github.com/mona/", "user:mona"), ("github.com/mona?tab=followers", "followers:mona"),
    ("https://github.com/orgs/acme/people", "org:acme"), ("https://ghe.example/orgs/acme/teams/core", "team:acme/core"),
    ("https://github.com/acme/widget/graphs/contributors", "contributors:acme/widget"),
    ("stargazers:git@github.com:acme/widget.git", "stargazers:acme/widget"),
    ("org:https://github.com/acme", "org:acme"), ("in:org:acme", "org:acme"),
    ("https://github.com/search?q=location%3Aparis+c%2B%2B&type=users", "search:location:paris c++"),
    ("search: location:berlin   c++ ", "search:location:berlin c++"),
])
func sourceParsesToCanonicalName(text: String, expectedName: String) throws {
    #expect(try Source(parsing: text).name == expectedName)
}

private let invalidSources: [(text: String, expectedError: SourceError)] = [
    (
        "https://github.com/acme/widget",
        .ambiguous(
            "https://github.com/acme/widget",
            candidates: [
                Source(kind: .contributors, target: "acme/widget"), Source(kind: .stargazers, target: "acme/widget"),
            ])
    ),
    ("folowers:mona", .unknownKind("folowers")),
    ("users:0", .invalidTarget("0", kind: .users)),
    ("team:acme", .invalidTarget("acme", kind: .team)),
    ("contributors:acme/..", .invalidTarget("acme/..", kind: .contributors)),
    ("user:a?b", .invalidTarget("a?b", kind: .user)),
]

@Test(arguments: invalidSources)
func invalidSourceThrowsSpecificError(text: String, expectedError: SourceError) {
    #expect(throws: expectedError) { try Source(parsing: text) }
}

@Test func sourceNameRoundTripsThroughParser() throws {
    let fragments =
        Source.Kind.allNames.map { $0 + ":" } + [
            "acme", "/", "@", "me", "https://github.com/", "orgs/", ".git", "7", "?tab=",
        ]
    var generator = SeededGenerator(seed: 2)
    let sources = (0..<scaleIterationCount(3000)).compactMap { _ in
        try? Source(parsing: generator.nextText(from: fragments, maxFragmentCount: 5))
    }
    #expect(sources.count > 100)
    for source in sources where !source.target.hasSuffix(".git") { #expect(try Source(parsing: source.name) == source) }
}
