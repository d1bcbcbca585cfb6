import FakeGitHub
import Messages
import Model
import Queries
import Query
import Store
import TestSupport
import Testing

private let sampleAccounts = (1...6).map { Account.makeSample($0, "p\($0)") }

private func makeTimestamp(_ dayOffset: Int) -> Timestamp { .sample + .days(dayOffset) }

private func makeOrganizationCache() throws -> CacheFixture {
    let fixture = try CacheFixture()
    try fixture.addAccounts(
        sampleAccounts, to: "org:acme", roles: [1: .owner, 2: .member, 3: .member, 4: .member, 5: .member, 6: .member])
    let teams: [(slug: String, parent: String?, members: Range<Int>)] = [
        ("web", nil, 2..<4), ("platform", nil, 0..<3), ("core", "acme/platform", 0..<2), ("api", "acme/core", 1..<2),
    ]
    for (slug, parent, members) in teams {
        try fixture.setTeam("acme/" + slug, parent: parent)
        let roles = sampleAccounts[members].map { ($0.id, $0.id == members.upperBound ? Role.maintainer : .member) }
        try fixture.addAccounts(
            Array(sampleAccounts[members]), to: "team:acme/" + slug, roles: Dictionary(uniqueKeysWithValues: roles))
    }
    return fixture
}

extension CacheFixture {
    fileprivate func searchRows(
        _ terms: String, grouping: Grouping = .ungrouped, sort: SortField? = nil, at timestamp: Timestamp? = nil,
        isBySection: Bool = false
    ) throws -> [AccountRow] {
        let request = SearchRequest(query: try Query(parsing: [terms]), grouping: grouping, sort: sort, asOf: timestamp)
        var rows: [AccountRow] = []
        try cache.withQueryService {
            try $0.search(request, groupLimit: 1).forEachBatch(limit: nil, isBySection: isBySection) { rows += $0 }
        }
        return rows
    }

    fileprivate func searchIDs(_ terms: String, at timestamp: Timestamp? = nil) throws -> [Int] {
        try searchRows(terms, at: timestamp).map(\.account.id)
    }
}

@Test(arguments: [
    ("in:team:acme/*", [1, 2, 3, 4]), ("in:team:ACME/*e*", [1, 2, 3, 4]), ("in:team:acme/c*", [1, 2]),
    ("in:org:acme -in:team:acme/*", [5, 6]), ("in:team:acme/api OR in:team:acme/web", [2, 3, 4]),
    ("role:owner", [1]), ("role:maintainer", [2, 3, 4]), ("in:team:acme/platform role:maintainer", [3]),
    ("role:owner OR -in:team:acme/*", [1, 5, 6]),
    ("in:team:acme/web OR role:owner", [1, 3, 4]), ("in:team:acme/web OR -role:owner", [2, 3, 4, 5, 6]),
    ("in:team:acme/platform in:team:acme/api OR role:maintainer", [2, 3]),
    ("in:org:acme in:team:acme/api OR role:maintainer", [2]),
])
func teamAndRoleTermsFilterAccounts(terms: String, expectedIDs: [Int]) throws {
    #expect(try makeOrganizationCache().searchIDs(terms) == expectedIDs)
}

@Test func teamSectionsAreNestedAndPatternIsOneHomeSection() throws {
    let fixture = try makeOrganizationCache()
    func describeSections(_ grouping: Grouping?) throws -> [String] {
        try fixture.runSearch(grouping: grouping).sections.map { "\($0.depth) \($0.title) \($0.accountCount)" }
    }
    #expect(
        try describeSections(.team) == [
            "0 acme/platform 3", "1 acme/core 2", "2 acme/api 1", "0 acme/web 2", "0 No team 2",
        ])
    // The team sizes sum to more than the organization's size, although two members are in no team.
    #expect(try describeSections(nil) == ["0 org:acme 6", "0 team:acme/* 4"])
    #expect(try describeSections(.source).count == 5)
}

@Test func roleComesFromSectionListsOrElseQueryLists() throws {
    let fixture = try makeOrganizationCache()
    let sectionRows = try fixture.searchRows("p2 in:org:acme", grouping: .team, isBySection: true)
    #expect(sectionRows.map(\.section?.title) == ["acme/platform", "acme/core", "acme/api"])
    #expect(sectionRows.map(\.membershipAttributes.role) == [.member, .maintainer, .maintainer])
    #expect(try fixture.searchRows("p2 in:org:acme", grouping: .team).map(\.membershipAttributes.role) == [.member])
    #expect(try fixture.searchRows("p2 in:team:acme/*").map(\.membershipAttributes.role) == [.maintainer])
}

@Test func contributionsAreSummedAndEarliestStarIsUsed() throws {
    let fixture = try CacheFixture(sampleAccounts)
    for (repository, valuesByID) in [("a", [1: 5, 2: 7]), ("b", [1: 4, 3: 8])] {
        let members = valuesByID.map { (sampleAccounts[$0 - 1].identity, $1) }
        try fixture.addMembers(
            members.map { Member(identity: $0, attributes: MembershipAttributes(contributionCount: $1)) },
            to: "contributors:acme/" + repository)
        try fixture.addMembers(
            members.map { Member(identity: $0, attributes: MembershipAttributes(starredAt: makeTimestamp($1))) },
            to: "stargazers:acme/" + repository)
    }
    #expect(
        try fixture.searchRows("in:contributors:acme/*").map(\.membershipAttributes.contributionCount) == [9, 8, 7])
    #expect(
        try fixture.searchRows("in:stargazers:acme/*", sort: .starred).map(\.membershipAttributes.starredAt)
            == [8, 7, 4].map(makeTimestamp))
    #expect(try fixture.searchRows("", sort: .contributions).map(\.account.id) == [1, 3, 2, 4, 5, 6])
}

@Test func pastQueryRequiresHistoryAndIncludesRetiredTeams() throws {
    let fixture = try makeOrganizationCache()
    try fixture.setTeam("acme/late")
    try fixture.addAccounts([sampleAccounts[5]], to: "team:acme/late", at: makeTimestamp(2))
    try fixture.retireSource("team:acme/web", at: makeTimestamp(4))
    #expect(
        try [1, 3, 5].map { try fixture.searchIDs("in:team:acme/*", at: makeTimestamp($0)) } == [
            [1, 2, 3, 4], [1, 2, 3, 4, 6], [1, 2, 3, 6],
        ])
    #expect(
        try fixture.searchRows("p4", at: makeTimestamp(1)).map { $0.account.sources.map(\.name) } == [
            ["org:acme", "team:acme/web"]
        ])
    let error = #expect(throws: NoHistoryAtTimestampError.self) {
        try fixture.searchIDs("in:team:acme/late", at: makeTimestamp(1))
    }
    #expect(error?.watchedSince == makeTimestamp(2))
    for terms in ["", "in:team:acme/*"] {
        #expect(throws: NoHistoryAtTimestampError.self) { try fixture.searchIDs(terms, at: makeTimestamp(-1)) }
    }
    #expect(throws: CacheError.self) { try fixture.searchIDs("in:team:acme/web", at: makeTimestamp(5)) }
}

@Test func formerMembersMatchByTextAndByPastList() throws {
    let fixture = try makeOrganizationCache()
    try fixture.removeMembers([5], from: "org:acme", at: makeTimestamp(1))
    try fixture.removeMembers([3], from: "org:acme", at: makeTimestamp(1))
    try fixture.markAccountGone(4, at: makeTimestamp(3))
    #expect(try fixture.searchIDs("is:former") == [4, 5])
    #expect(try fixture.searchIDs("is:former p5") == [5])
    #expect(try fixture.searchIDs("p5") == [])
    #expect(try fixture.searchIDs("is:former in:team:acme/web") == [4])
    #expect(try fixture.searchIDs("is:former", at: makeTimestamp(2)) == [5])
    #expect(try fixture.searchIDs("-is:former") == [1, 2, 3, 6])
    #expect(try fixture.searchIDs("is:former OR role:owner") == [1, 4, 5])
}

@Test func pastQueryReproducesMembersAndRolesOfEachDay() throws {
    var random = SeededGenerator(seed: 11)
    let fixture = try CacheFixture()
    var rolesByDay: [[Int: Role]] = []
    for dayOffset in 0..<scaleIterationCount(12) {
        let members = sampleAccounts.filter { _ in random.nextBool(percentTrue: 60) }
        let roles = Dictionary(
            uniqueKeysWithValues: members.map { ($0.id, random.pickElement(from: [Role.owner, .member])) })
        try fixture.addAccounts(members, to: "org:acme", roles: roles, at: makeTimestamp(dayOffset))
        try fixture.removeMembers(
            sampleAccounts.map(\.id).filter { roles[$0] == nil }, from: "org:acme", at: makeTimestamp(dayOffset))
        rolesByDay.append(roles)
    }
    for (dayOffset, roles) in rolesByDay.enumerated() {
        for timestamp in [makeTimestamp(dayOffset), makeTimestamp(dayOffset + 1) - .milliseconds(1)] {
            let rows = try fixture.searchRows("in:org:acme", at: timestamp)
            #expect(rows.map(\.account.id) == roles.keys.sorted())
            #expect(rows.allSatisfy { $0.membershipAttributes.role == roles[$0.account.id] })
            #expect(try fixture.searchIDs("role:owner", at: timestamp) == roles.filter { $1 == .owner }.keys.sorted())
        }
    }
}

@Test func groupTitleUsesCurrentEmployerAndDisambiguatesCity() throws {
    let profiles = [
        ("ex-Blue Fox, Red Owl", "Portland"), ("Red Owl (formerly Glaze)", "Portland"), ("Ex Libris", "Portland"),
        ("Engineer at Red Owl", "Portland, OR"), ("Ex Libris", "Portland, OR"),
        ("ex-Glaze, Red Owl", "Portland, Maine"),
    ]
    let fixture = try CacheFixture(
        profiles.enumerated().map { id, texts in
            Account.makeSample(id + 1, "p\(id)") { ($0.company, $0.location) = texts }
        })
    #expect(try fixture.runSearch(grouping: .company).sections.map(\.title) == ["Red Owl", "Ex Libris"])
    #expect(try fixture.runSearch(grouping: .location).sections.map(\.title) == ["Portland, OR", "Portland, Maine"])
    #expect(try fixture.searchIDs("company:libris") == [3, 5])
}
