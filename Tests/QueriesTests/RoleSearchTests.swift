import Model
import Queries
import Query
import TestSupport
import Testing

@Suite struct RoleSearchTests {
    private let fixture: CacheFixture

    init() throws {
        fixture = try CacheFixture()
        try fixture.setTeam("acme/platform")
        try fixture.setTeam("acme/core", parent: "acme/platform")
        let rolesBySource: KeyValuePairs<String, [Int: Role]> = [
            "org:acme": [1: .owner, 2: .member, 3: .member, 4: .member],
            "team:acme/platform": [1: .member, 2: .maintainer, 3: .member],
            "team:acme/core": [2: .member, 3: .maintainer],
            "collaborators:acme/api": [1: .admin, 2: .write, 3: .read],
            "collaborators:acme/docs": [1: .read, 2: .admin, 5: .triage],
        ]
        for (source, roles) in rolesBySource {
            try fixture.addAccounts(roles.keys.map { .makeSample($0, "p\($0)") }, to: source, roles: roles)
        }
    }

    @Test(arguments: [
        ("collaborators:acme/api role:>=write", [1, 2]), ("collaborators:acme/api -role:>=write", [3]),
        ("role:<write", [1, 3, 5]), ("role:owner,triage", [1, 5]), ("-role:owner,triage", [2, 3, 4]),
        ("user:P2", [2]), ("user:p", []), ("org:acme -user:p1", [2, 3, 4]), ("user:p5 OR role:owner", [1, 5]),
    ])
    func termsSelectAccounts(terms: String, expectedIDs: [Int]) throws {
        #expect(try fixture.loadRows(of: SearchRequest(terms)).map(\.account.id) == expectedIDs)
    }

    @Test func unknownCurrentUserIsAnError() {
        #expect(throws: UnknownAccountError.self) { try fixture.runSearch("-user:@me") }
    }

    @Test(arguments: [
        ("role:admin", ["collaborators:acme/api: 1", "collaborators:acme/docs: 2"]),
        ("org:acme role:owner", ["org:acme: 1"]),
        ("collaborators:acme/api role:admin", ["collaborators:acme/api: 1"]),
        ("org:acme role:owner OR user:p4", ["org:acme: 1 4"]),
    ])
    func roleFiltersEachSourceSection(terms: String, expectedSections: [String]) throws {
        #expect(try fixture.describeSections(of: SearchRequest(terms, grouping: .source)) == expectedSections)
    }

    @Test(arguments: [
        ("role:maintainer", ["acme/platform: 2", "acme/core: 3"]),
        ("team:acme/* -role:maintainer", ["acme/platform: 1 3", "acme/core: 2"]),
        ("team:acme/platform role:maintainer", ["acme/platform: 2", "acme/core: 3"]),
        ("role:owner,maintainer", ["acme/platform: 1 2", "acme/core: 3"]),
        ("org:acme role:owner", ["acme/platform: 1"]),
        ("org:acme role:member", ["acme/platform: 2 3", "acme/core: 2 3", "No team: 4"]),
    ])
    func teamRoleFiltersEachTeamSection(terms: String, expectedSections: [String]) throws {
        #expect(try fixture.describeSections(of: SearchRequest(terms, grouping: .team)) == expectedSections)
    }

    @Test func matchCountIsThatOfTheFilteredSections() throws {
        #expect(try fixture.runSearch("team:acme/* -role:maintainer", grouping: .team).matchCount == 3)
    }

    @Test(arguments: [
        ("org:acme collaborators:acme/api role:read", [Role.read]),
        ("org:acme collaborators:acme/api -role:admin", [.write, .read]),
        ("org:acme collaborators:acme/api role:member", [.member, .member]),
        ("org:acme collaborators:acme/api", [.owner, .write, .member]), ("role:triage", [.triage]),
    ])
    func roleFieldUsesTheScaleOfTheRoleTerm(terms: String, expectedRoles: [Role]) throws {
        #expect(try fixture.loadRows(of: SearchRequest(terms)).map(\.membershipAttributes.role) == expectedRoles)
    }

    @Test(arguments: [
        ("org:acme", ["owner: 1", "member: 2 3 4"]), ("collaborators:acme/*", ["admin: 1 2", "triage: 5", "read: 3"]),
        ("", ["owner: 1", "admin: 2", "maintainer: 3", "triage: 5", "member: 4"]),
        ("team:acme/core OR user:p4", ["maintainer: 3", "member: 2", "No role: 4"]),
    ])
    func groupingByRoleUsesTheHighestRole(terms: String, expectedSections: [String]) throws {
        #expect(try fixture.describeSections(of: SearchRequest(terms, grouping: .role)) == expectedSections)
    }
}
