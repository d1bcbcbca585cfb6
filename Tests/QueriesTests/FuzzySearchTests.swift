import FakeGitHub
import Model
import Queries
import Query
import Store
import TestSupport
import Testing

private let sampleAccounts: [Account] = [
    .makeSample(1, "MaraThistledown") { $0.company = "Green Heron B.V." },
    .makeSample(2, "fenna") {
        $0.name = "Fenna O'Driscoll"
        $0.company = "Engineer @greenheron @glaze"
    },
    .makeSample(3, "imke") {
        $0.name = "Imke Kühnapfel"
        $0.company = "ex-Green Heron"
    },
    .makeSample(4, "jm") {
        $0.name = "Jan Mueller"
        $0.location = "ខេត្តសៀមរាប"
        $0.hasLimitedAvailability = true
    },
    .makeSample(5, "thecopperkettle") {
        $0.name = "Jorunn Halloway"
        $0.hasLimitedAvailability = true
        $0.statusExpiresAt = .sample
    },
    .makeSample(6, "star") {
        $0.name = "Joran Galloway"
        $0.bio = "Studied with Jorunn Halloway"
        $0.followerCount = 900
    },
]

extension CacheFixture {
    fileprivate func findFuzzyLogins(_ terms: String) throws -> [String] {
        try cache.withQueryService { queries in
            let request = SearchRequest(query: try Query(parsing: [terms]), includesFuzzyMatches: true)
            let results = try queries.search(request, groupLimit: 1)
            return try results.sections.filter { $0.topic == .fuzzyMatches }
                .flatMap { try results.loadRange(0..<$0.accountCount, of: $0).viewModels.map(\.account.login) }
        }
    }

    fileprivate func completeLogins(_ text: String) throws -> [String] {
        try cache.withQueryService { try $0.findCompletions(for: text, limit: 5).map(\.login) }
    }
}

@Test(arguments: [
    ("thistledown", ["MaraThistledown"]), ("odriscoll", ["fenna"]), ("kuehnapfel", ["imke"]), ("kuhnapfel", ["imke"]),
    ("Müller", ["jm"]), ("is:busy", ["jm"]), ("សៀមរាប", ["jm"]), ("company:greenheron", ["MaraThistledown", "fenna"]),
    ("company:\"green heron\"", ["MaraThistledown", "fenna"]), ("company:glaze", ["fenna"]),
    ("company:\"ex-Green Heron\"", ["imke"]), ("heron", ["MaraThistledown", "imke"]), ("\"kuhnapfel imke\"", []),
])
func normalizedVariantsMatch(terms: String, expectedLogins: [String]) throws {
    #expect(try CacheFixture(sampleAccounts).searchLogins(terms) == expectedLogins)
}

@Test(arguments: [
    ("jorunn haloway", ["thecopperkettle", "star"]), ("hallowya", ["thecopperkettle", "star"]),
    ("kettle", ["thecopperkettle"]), ("jorunnhalloway", ["thecopperkettle"]), ("hallo way", ["thecopperkettle"]),
    ("imk kuhnafpell", ["imke"]), ("ike", ["imke"]), ("jna", []), ("fnena", ["fenna"]), ("fnean", []), ("fenna", []),
    ("haloway followers:>1", ["star"]), ("\"haloway\"", []), ("bio:haloway", ["star"]),
])
func fuzzyMatchesAreRankedByEditCost(terms: String, expectedLogins: [String]) throws {
    #expect(try CacheFixture(sampleAccounts).findFuzzyLogins(terms) == expectedLogins)
}

@Test func nameWithOneTypoIsInTopThreeCompletions() throws {
    var random = SeededGenerator(seed: 9)
    func makeRandomName() -> String {
        (0..<random.nextInteger(in: 2...4)).map { _ in
            "\(random.pickElement(from: Array("bdgklmnrst")))\(random.pickElement(from: Array("aeiou")))"
        }
        .joined()
    }
    let accounts = (1...600).map { id in
        Account.makeSample(id, "u\(id)") { $0.name = makeRandomName() + " " + makeRandomName() }
    }
    let fixture = try CacheFixture(accounts)
    for account in accounts.prefix(scaleIterationCount(40)) {
        var characters = Array(account.displayName)
        let typoIndex = random.nextInteger(in: 0...characters.count - 2)
        switch random.nextInteger(in: 0...3) {
        case 0: characters.swapAt(typoIndex, typoIndex + 1)
        case 1: characters.remove(at: typoIndex)
        case 2: characters.insert("x", at: typoIndex)
        default: characters[typoIndex] = characters[typoIndex] == " " ? " " : "x"
        }
        #expect(
            try fixture.completeLogins(String(characters)).prefix(3).contains(account.login), "\(String(characters))")
    }
}

@Test func completionRanksMembersFirstAndIgnoresQuerySyntax() throws {
    let fixture = try CacheFixture([
        .makeSample(1, "colleague") { $0.name = "Jo Ward" }, .makeSample(2, "poet") { $0.bio = "jo" },
    ])
    try fixture.addAccounts(
        [.makeSample(3, "jo"), .makeSample(4, "joe") { $0.followerCount = 99 }], to: "followers:mona")
    #expect(try fixture.completeLogins("jo") == ["colleague", "jo", "joe"])
    #expect(try fixture.completeLogins("") == ["colleague", "poet", "joe", "jo"])
    #expect(try fixture.completeLogins("-jo \"wa") == ["colleague"])
    #expect(try fixture.completeLogins("wadr") == ["colleague"])
    #expect(try fixture.completeLogins("*").isEmpty)
    let error = #expect(throws: UnknownAccountError.self) {
        try fixture.cache.withQueryService { try $0.resolveAccount(login: "colleauge") }
    }
    #expect(error?.suggestions == ["colleague"])
}

@Test func singleMatchSearchRejectsAmbiguousAndFuzzyMatches() throws {
    let fixture = try CacheFixture([
        .makeSample(1, "anh") { $0.name = "Anh Silva" }, .makeSample(2, "asilva") { $0.name = "Anh Silva" },
    ])
    func findSingleMatchIDs(_ terms: String) throws -> [Int] {
        var ids: [Int] = []
        try fixture.cache.withQueryService {
            try $0.searchForSingleMatch(SearchRequest(query: Query(parsing: [terms]))).forEachID(limit: nil) {
                ids.append($0)
            }
        }
        return ids
    }
    #expect(try findSingleMatchIDs("@ANH") == [1])
    #expect(try findSingleMatchIDs("asil") == [2])
    let ambiguityError = #expect(throws: NoSingleMatchError.self) { try findSingleMatchIDs("anh silva") }
    #expect(ambiguityError?.candidates.map(\.id) == [1, 2])
    let typoError = #expect(throws: NoSingleMatchError.self) { try findSingleMatchIDs("asilvs") }
    #expect(typoError?.matchCount == 0)
}

@Test func cityWithoutRegionMergesIntoMostFrequentCachedLocation() throws {
    let locations = ["Paris", "Paris, TX", "Paris, France", "Paris, FR"]
    let fixture = try CacheFixture(
        locations.enumerated().map { id, location in
            .makeSample(id + 1, id < 2 ? "in-\(id)" : "out-\(id)") { $0.location = location }
        })
    #expect(try fixture.runSearch("login:in", grouping: .location).sections.map(\.accountCount) == [1, 1])
    #expect(try fixture.runSearch(grouping: .location).sections.map(\.accountCount) == [3, 1])
}
