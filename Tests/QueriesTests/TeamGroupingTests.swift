import Model
import Query
import Store
import TestSupport
import Testing

@Suite struct TeamGroupingTests {
    private let fixture: CacheFixture

    init() throws {
        fixture = try CacheFixture((1...4).map { .makeSample($0, "p\($0)") })
        let teams: [(name: String, parent: String?, memberIDs: [Int])] = [
            ("acme/platform", nil, [1, 2]), ("acme/core", "acme/platform", [2]), ("acme/empty", "acme/core", []),
            ("acme/web", nil, [2, 3]), ("other/ops", nil, [2, 4]),
        ]
        for (name, parent, memberIDs) in teams {
            try fixture.setTeam(name, parent: parent)
            try fixture.addAccounts(memberIDs.map { .makeSample($0, "p\($0)") }, to: "team:" + name)
        }
    }

    @Test(arguments: [
        ("", ["acme/platform: 1 2", "acme/core: 2", "acme/web: 2 3", "other/ops: 2 4"]),
        ("org:acme", ["acme/platform: 1 2", "acme/core: 2", "acme/web: 2 3", "No team: 4"]),
        ("team:acme/platform", ["acme/platform: 1 2", "acme/core: 2"]),
        ("org:acme team:acme/core", ["acme/core: 2"]),
        ("team:acme/core OR team:other/*", ["acme/core: 2", "other/ops: 2 4"]),
        ("-team:acme/platform", ["acme/web: 3", "other/ops: 4"]),
        ("team:acme/empty OR user:p4", ["other/ops: 4"]),
    ])
    func sectionsAreTheTeamsThatTheQueryNames(terms: String, expectedSections: [String]) throws {
        #expect(try fixture.describeSections(of: SearchRequest(terms, grouping: .team)) == expectedSections)
    }

    @Test(arguments: [
        ("team:acme/platform p1", ["acme/platform: 1", "acme/core:", "acme/empty:"]),
        ("team:acme/core nobody", ["acme/core:", "acme/empty:"]),
    ])
    func emptyTeamsAreIncludedOnRequest(terms: String, expectedSections: [String]) throws {
        var request = try SearchRequest(terms, grouping: .team)
        request.includesEmptyTeams = true
        #expect(try fixture.describeSections(of: request) == expectedSections)
    }
}
