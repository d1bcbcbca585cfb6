import FakeGitHub
import Messages
import Model
import Queries
import Query
import Store
import TestSupport
import Testing
import Text

private let sampleAccounts: [Account] = [
    .makeSample(1, "jose-garcia") {
        $0.name = "José García"
        $0.location = "México"
        $0.company = "Acme, Inc."
    },
    .makeSample(2, "li") {
        $0.name = "李雷"
        $0.location = "中国北京市"
        $0.company = "@acme"
    },
    .makeSample(3, "mj") {
        $0.name = "Mary-Jane O'Brien"
        $0.bio = "c++ \"in anger\" AND NOT much else *"
        $0.company = "Acme"
    },
    .makeSample(4, "go") {
        $0.location = "Berlin"
        $0.company = "Globex"
        $0.language = "Go"
    },
    .makeSample(5, "gopher") {
        $0.bio = "c"
        $0.followerCount = 5
        $0.company = "Initech"
    },
    .makeSample(6, "famous") {
        $0.bio = "I write Go"
        $0.followerCount = 900
        $0.location = "Berlin"
    },
]

@Test(arguments: [
    ("jose gar", ["jose-garcia"]), ("GARCÍA", ["jose-garcia"]), ("北京", ["li"]), ("京北", []), ("雷", ["li"]),
    ("mary-jane", ["mj"]),
    ("O'Brien", ["mj"]), ("c++", ["mj"]), ("\"in anger\"", ["mj"]), ("\"anger in\"", []), ("\"ang\"", []),
    ("AND NOT", ["mj"]), ("*", ["mj"]),
    ("\"", ["mj"]), ("@acme", ["jose-garcia", "li", "mj"]), ("company:\"Acme, Inc.\" -jose", ["li", "mj"]),
    ("go berlin", ["go", "famous"]),
    ("location:mex", ["jose-garcia"]), ("location:jose", []), ("language:GO", ["go"]),
    ("-language:go -acme", ["famous", "gopher"]),
    ("bio:go", ["famous"]), ("login:go", ["gopher", "go"]), ("https://example.org/go", []), ("arcia", []),
    ("go", ["go", "gopher", "famous"]), ("followers:1..10", ["gopher"]), ("type:org", []),
])
func queryReturnsExpectedLogins(terms: String, expectedLogins: [String]) throws {
    #expect(try CacheFixture(sampleAccounts).searchLogins(terms) == expectedLogins)
}

@Test func groupsAreOrderedBySizeThenRemainderThenNoValue() throws {
    let fixture = try CacheFixture(sampleAccounts)
    let sections = try fixture.runSearch(grouping: .company).sections
    #expect(
        sections.map { "\($0.title): \($0.accountCount)" } == [
            "Acme: 3", "Globex: 1", "1 more company: 1", "No company: 1",
        ])
}

@Test func homeScreenOmitsHighlightsForSmallCache() throws {
    let fixture = try CacheFixture(sampleAccounts)
    try fixture.addAccounts([sampleAccounts[0]], to: "user:jose-garcia")
    #expect(try fixture.runSearch(grouping: nil).sections.map(\.title) == ["org:acme", "Tracked accounts"])
    try fixture.addAccounts((10...40).map { .makeSample($0, "u\($0)") }, to: "users:50")
    try fixture.addAccounts([.makeSample(4, "go")], to: "org:acme", at: .sample + .hours(1))
    #expect(
        try fixture.runSearch(grouping: nil).sections.map(\.title) == [
            "Most followed", "Recently changed", "org:acme", "users:50", "Tracked accounts",
        ])
}

@Test func randomQueryTextCausesNoSQLError() throws {
    let fixture = try CacheFixture(sampleAccounts)
    var random = SeededGenerator(seed: 5)
    for _ in 0..<scaleIterationCount(300) {
        let text = random.nextText(from: ["OR ", "NEAR(", "^", " -", "location:", "\"", "go"], maxFragmentCount: 6)
        if (try? Query(parsing: [text])) != nil {
            #expect(try fixture.searchLogins(text).count <= sampleAccounts.count)
        }
    }
}

private func makeNameSortKey(_ account: Account) -> String {
    account.profile.name.map(TextNormalizer.normalize) ?? "\u{10FFFF}"
}

/// Compares random ranges of every section with a naive filter and sort.
@Test func sectionRangesMatchNaiveFilterAndSort() throws {
    var random = SeededGenerator(seed: 6)
    let accounts = (1...300).map { id in
        Account.makeSample(id, random.pickElement(from: ["a", "B", "z", "7", "alexander", "Alexandra"]) + "-\(id)") {
            $0.followerCount = random.pickElement(from: [nil, 0, 1, 2, 50, id])
            $0.publicRepositoryCount = random.nextInteger(in: 0...5)
            $0.name = random.pickElement(from: [
                nil, "Émile", "emil", "Alexandra Zed", "Alexandra Young", "Александр", "Алексей",
            ])
            $0.language = random.pickElement(from: [nil, "Go", "Go", "C", "Zig"])
            $0.bio = random.nextBool(percentTrue: 10) ? "rare common" : "common"
        }
    }
    let fixture = try CacheFixture()
    // These writes create several segments, some with tombstones.
    for indices in [0..<100, 100..<210, 210..<300] {
        try fixture.addAccounts(Array(accounts[indices]), to: "org:acme")
    }
    try fixture.addAccounts(accounts.filter { $0.id % 9 == 0 }, to: "team:acme/core")
    let filters: [(String, (Account) -> Bool)] = [
        ("rare", { $0.profile.bio != "common" }), ("-rare", { $0.profile.bio == "common" }), ("common", { _ in true }),
        ("in:team:acme/core", { $0.id % 9 == 0 }), ("-in:team:acme/core", { $0.id % 9 != 0 }),
        ("language:go", { $0.profile.language == "Go" }), ("-followers:<2", { $0.profile.followerCount ?? 2 >= 2 }),
        ("language:c OR -repos:<4", { $0.profile.language == "C" || $0.profile.publicRepositoryCount ?? 0 >= 4 }),
        ("repos:5", { $0.profile.publicRepositoryCount == 5 }),
    ]
    let sorts: [(SortField, (Account, Account) -> Bool)] = [
        (.followers, { ($1.profile.followerCount ?? -1, $0.id) < ($0.profile.followerCount ?? -1, $1.id) }),
        (.id, { $0.id < $1.id }),
        (.login, { $0.login.lowercased() < $1.login.lowercased() }),
        (.name, { (makeNameSortKey($0), $0.id) < (makeNameSortKey($1), $1.id) }),
        (.repos, { ($1.profile.publicRepositoryCount ?? 0, $0.id) < ($0.profile.publicRepositoryCount ?? 0, $1.id) }),
    ]
    let groupings: [(Grouping, (Account) -> String)] = [
        (.ungrouped, { _ in "Everyone" }), (.letter, { GroupKey.makeLetterKey($0.login) }), (.type, { _ in "User" }),
    ]
    for _ in 0..<scaleIterationCount(150) {
        let selectedFilters = (0..<random.nextInteger(in: 0...2)).map { _ in random.pickElement(from: filters) }
        let (sortField, areInIncreasingOrder) = random.pickElement(from: sorts)
        let (grouping, makeGroupTitle) = random.pickElement(from: groupings)
        let isReversed = random.nextBool(percentTrue: 50)
        let results = try fixture.runSearch(
            selectedFilters.map(\.0).joined(separator: " "), grouping: grouping, sort: sortField, isReversed: isReversed
        )
        let sortedAccounts = accounts.filter { account in selectedFilters.allSatisfy { $0.1(account) } }
            .sorted(by: areInIncreasingOrder)
        #expect(results.sections.reduce(0) { $0 + $1.accountCount } == sortedAccounts.count)
        for section in results.sections {
            let memberIDs = sortedAccounts.filter { grouping == .ungrouped || makeGroupTitle($0) == section.title }
                .map(\.id)
            let expectedIDs = isReversed ? memberIDs.reversed() : memberIDs
            let start = random.nextInteger(in: 0...expectedIDs.count - 1)
            #expect(
                try results.loadRange(start..<start + 7, of: section).viewModels.map(\.id)
                    == Array(expectedIDs[start...].prefix(7))
            )
            #expect(try results.locateAccount(expectedIDs[start], preferring: section.id)?.accountIndex == start)
        }
    }
}
