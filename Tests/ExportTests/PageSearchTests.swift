import FakeGitHub
import FoundationEssentials
import Model
import Queries
import Query
import TestSupport
import Testing
import Text

/// Compares the page's search in Chromium with the results of `ghcache query` on the same cache.
@Suite(.serialized)
struct PageSearchTests {
    private static let profiles: [(login: String, name: String, company: String, location: String, bio: String)] = [
        ("jose-garcia", "José García", "@acme", "Lisbon, Portugal", "C++ and C# at Acme; once Ang Lee's driver"),
        ("JaneDoeDev", "Jane O'Brien", "Acme, Inc.", "Berlin", "std::vector & https://example.org/x -> more"),
        ("mueller", "Jürgen Müller", "ex-Green Heron", "München", "Straße, ΟΔΟΣ, İstanbul, ﬁne Ｗｉｄｅ"),
        ("k2", "Kai Mueller", "Green Heron B.V.", "Berlin, Germany", "Łódź smørrebrød Þór"),
        ("wei", "王伟", "Engineer @greenheron", "北京市", "東京タワー ガラス 서울 ภาษาไทย ភាសាខ្មែរ မြန်မာ"),
        ("laila", "ليلى أحمد", "@greenheron @other", "القاهرة", "علی كريم مدرسة हिन्दी 👩🏽‍💻 🇧🇷 ❤️"),
        ("or", "Or D’Angelo", "Ex Libris", "Angers", "this OR that </script><!--"),
    ]

    private static let queryTexts: [String] = [
        "jose gar", "JOSÉ", "-acme", "acme -berlin", "\"ang\"", "ang", "\"ang lee\"", "“ang lee”", "\"lee ang\"",
        "\"ang le",
        "location:berlin", "LOCATION:Berlin", "-location:berlin", "location:\"berlin germany\"", "name:mu", "login:doe",
        "bio:c++",
        "c#", "c", "doe", "dev", "janedoe", "obrien", "o'brien", "brien", "dangelo", "d'ang", "müller", "mueller",
        "muller",
        "\"müller\"", "muenchen", "strasse", "STRAẞE", "οδος", "οδοσ", "istanbul", "fine", "wide", "lodz", "łódź",
        "smorre", "thor",
        "北京", "京市", "京北", "タワ", "ガラ", "カラ", "서울", "ไทย", "ខ្មែរ", "မာ", "احمد", "أحمد", "ليلي", "علي", "کریم", "مدرسه",
        "हिन्दी", "हन",
        "👩🏽‍💻", "💻", "🇧🇷", "❤", "company:acme", "company:\"Acme Inc\"", "company:greenheron", "company:\"green heron\"",
        "company:heron", "company:\"Green Heron B.V.\"", "-company:green", "company:ex", "company:libris",
        "company:other", "heron",
        "@acme", "@wei",
        "https://github.com/wei", "github.com/jose-garcia/", "std::vector", "https://example.org/x", "\"a:b\"", "->",
        "&", "-&", "-",
        "bio:&", "name:&", "</script>", "<!--", "\"", "\"\"", "this OR that", "OR",
        "location:berlin OR location:lisbon",
        "name:kai OR name:jane OR login:wei berlin", "-name:kai OR name:kai", "name:kai OR jane",
        "name:kai or name:jane", "name:jose AND bio:c++", "name:jose \"and\" bio:c++", "name:jose and acme", "nobody",
    ]

    private let fixture: CacheFixture
    private let browser: Chromium

    init() throws {
        var random = SeededGenerator(seed: 15)
        let sampleAccounts = Self.profiles.enumerated().map { id, profile in
            Account.makeSample(id + 1, profile.login) {
                $0.name = profile.name
                $0.company = profile.company.nonEmpty
                $0.location = profile.location
                $0.bio = profile.bio
            }
        }
        fixture = try CacheFixture(sampleAccounts + (100..<130).map { Account.makeRandom($0, using: &random) })
        browser = try Chromium()
        try browser.loadPage(fixture.renderPage())
    }

    private func expectPageMatchesQuery(for queryText: String) throws {
        let pageLogins = try browser.searchLogins(queryText)
        guard let query = try? Query(parsing: [queryText]) else {
            #expect(pageLogins.isEmpty, "\(queryText.debugDescription)")
            #expect(try !browser.getVisibleTexts(".notice").isEmpty, "\(queryText.debugDescription)")
            return
        }
        let expectedLogins = try fixture.cache.withQueryService { queries in
            let results = try queries.search(SearchRequest(query: query, grouping: .ungrouped), groupLimit: 1)
            return try results.sections.flatMap {
                try results.loadRange(0..<$0.accountCount, of: $0).viewModels.map(\.account.login)
            }
        }
        #expect(pageLogins.sorted() == expectedLogins.sorted(), "\(queryText.debugDescription)")
    }

    @Test func resultsMatchQueryCommand() throws {
        for queryText in Self.queryTexts { try expectPageMatchesQuery(for: queryText) }
        #expect(try browser.searchLogins("jose gar") == ["jose-garcia"])
        #expect(browser.consoleErrors == [])
    }

    @Test func resultsMatchQueryCommandForRandomInput() throws {
        var random = SeededGenerator(seed: 16)
        let fragments = [
            " ", " -", "\"", " name:", " bio:", " company:", " OR ", "a", "zo", "北", "ber", "c++", "ü", "'", "e",
        ]
        for _ in 0..<scaleIterationCount(200) {
            // A search field cannot contain a newline, and a command-line argument cannot contain NUL.
            try expectPageMatchesQuery(
                for: random.nextText(from: fragments, maxFragmentCount: 4).filter { !$0.isNewline && $0 != "\0" })
        }
        #expect(browser.consoleErrors == [])
    }

    @Test func unsupportedOrUnmatchedQueryShowsNotice() throws {
        for (queryText, expectedNotice) in [
            ("followers:>10", "This page cannot search by “followers:”"),
            ("jose -in:org:acme", "This page cannot search by “in:”"),
            ("type:bot OR name:kai", "This page cannot search by “type:”"),
            ("city:berlin", "Unknown qualifier “city:”"),
            ("name:", "Missing value for “name:”"), ("nobody", "No results for “nobody”"),
        ] {
            #expect(try browser.searchLogins(queryText) == [])
            #expect(try browser.getVisibleTexts(".notice b") == [expectedNotice])
        }
    }
}
