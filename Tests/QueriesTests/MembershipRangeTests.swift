import Model
import Queries
import Query
import Store
import TestSupport
import Testing

@Suite struct MembershipRangeTests {
    private let fixture: CacheFixture

    private static func makeTimestamp(year: Int) throws -> Timestamp {
        try #require(Timestamp(iso8601: "\(year)-06-01T00:00:00Z"))
    }

    /// Account 1 is in the baseline and is promoted. Account 2 joins and is promoted. Account 3 joins, leaves and joins
    /// again. Account 4 joins and leaves. Account 5 becomes visible without a recorded join.
    init() throws {
        fixture = try CacheFixture()
        try setRoles([1: .member], inYear: 2020)
        try setRoles([2: .member, 3: .member, 4: .member], inYear: 2021)
        try fixture.removeMembers([3, 4], from: "org:acme", at: Self.makeTimestamp(year: 2022))
        try setRoles([1: .owner, 2: .owner, 3: .member], inYear: 2023)
        try fixture.updateList("org:acme") { writer, list in
            let member = Member(identity: Account.makeSample(5, "p5").identity)
            try writer.addMembers([member], to: list, at: Self.makeTimestamp(year: 2024))
        }
    }

    private func setRoles(_ roles: [Int: Role], inYear year: Int) throws {
        try fixture.addAccounts(
            roles.keys.map { .makeSample($0, "p\($0)") }, to: "org:acme", roles: roles,
            at: Self.makeTimestamp(year: year))
    }

    private func searchIDs(_ terms: String, sort: SortField? = nil, inYear year: Int? = nil) throws -> [Int] {
        let request = try SearchRequest(terms, sort: sort, asOf: year.map(Self.makeTimestamp))
        return try fixture.loadRows(of: request).map(\.account.id)
    }

    @Test(arguments: [
        ("org:acme joined:2021", [2]), ("joined:>2021", [3]), ("joined:<=2030", [2, 3]),
        ("-joined:<=2030", [1, 5]), ("is:former joined:2021", [4]),
    ])
    func joinTimeIsThatOfTheCurrentMembership(terms: String, expectedIDs: [Int]) throws {
        #expect(try searchIDs(terms) == expectedIDs)
    }

    @Test(arguments: [(2020, []), (2021, [2, 3, 4]), (2022, [2]), (2023, [2])])
    func pastJoinTimeIgnoresLaterChanges(year: Int, expectedIDs: [Int]) throws {
        #expect(try searchIDs("org:acme joined:2021", inYear: year) == expectedIDs)
    }

    @Test(arguments: [
        ("joined:>2019", true), ("-joined:<2022", true), ("joined:>=2021", false), ("user:p2 joined:>2019", false),
    ])
    func rangeBeforeTheFirstSyncReportsUnknownJoins(terms: String, expectsGap: Bool) throws {
        let reasons = try fixture.runSearch(terms).assessCompleteness().gaps.map(\.reason)
        #expect(try reasons.contains(.historyStartsLater(since: Self.makeTimestamp(year: 2020))) == expectsGap)
    }

    @Test func groupingByRoleReportsUnknownRoles() throws {
        let reasons = try fixture.runSearch(grouping: .role).assessCompleteness().gaps.map(\.reason)
        #expect(reasons.contains(.unknownRoles))
    }

    @Test func latestJoinSortsFirstAndUnknownJoinLast() throws {
        #expect(try searchIDs("org:acme", sort: .joined) == [3, 2, 1, 5])
    }

    @Test(arguments: [
        ("contributors:acme/a contributions:>5", [2]), ("contributors:acme/* contributions:>8", [1]),
        ("contributions:7..8", [2, 3]), ("contributors:acme/* -contributions:8", [1, 2]),
        ("stargazers:acme/a starred:2005", [1]), ("stargazers:acme/b starred:2005", []),
        ("stargazers:acme/* starred:2005..2007", [1, 2]),
    ])
    func contributionsAreSummedAndAnyStarMatches(terms: String, expectedIDs: [Int]) throws {
        for (repository, valuesByID) in [("a", [1: 5, 2: 7]), ("b", [1: 4, 3: 8])] {
            let members = try valuesByID.map { id, value in
                let starredAt = try Self.makeTimestamp(year: 2000 + value)
                return Member(
                    identity: Account.makeSample(id, "p\(id)").identity,
                    attributes: MembershipAttributes(contributionCount: value, starredAt: starredAt))
            }
            try fixture.addMembers(members, to: "contributors:acme/" + repository)
            try fixture.addMembers(members, to: "stargazers:acme/" + repository)
        }
        #expect(try searchIDs(terms, sort: .id) == expectedIDs)
    }
}
