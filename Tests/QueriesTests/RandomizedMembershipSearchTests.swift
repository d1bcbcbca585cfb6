import FakeGitHub
import Model
import Query
import TestSupport
import Testing

/// Compares searches of a random membership history with a naive evaluation, for the present and for each past year.
@Suite struct RandomizedMembershipSearchTests {
    private struct ExpectedMembership {
        var role: Role
        /// Nil for a member of the baseline.
        var joinYear: Int?
    }

    /// The memberships of each source, keyed by account ID.
    private typealias State = [String: [Int: ExpectedMembership]]
    private typealias Filter = (term: String, accepts: (ExpectedMembership) -> Bool)

    private static let sources = ["collaborators:acme/a", "collaborators:acme/b", "collaborators:acme/c"]
    private static let permissions: [Role] = [.read, .triage, .write, .maintain, .admin]
    private static let accountIDs = Array(1...12)
    private static let years = 2020...2025

    private let fixture: CacheFixture
    private var random = SeededGenerator(seed: 17)
    private var statesByYear: [Int: State] = [:]

    init() throws {
        fixture = try CacheFixture()
        for year in Self.years {
            for source in Self.sources {
                let members = try mutateMembers(of: source, inYear: year)
                statesByYear[year, default: [:]][source] = members
            }
        }
    }

    private static func makeTimestamp(year: Int) throws -> Timestamp {
        try #require(Timestamp(iso8601: "\(year)-06-01T00:00:00Z"))
    }

    private mutating func mutateMembers(of source: String, inYear year: Int) throws -> [Int: ExpectedMembership] {
        let oldMembers = statesByYear[year - 1]?[source]
        var members: [Int: ExpectedMembership] = [:]
        for id in Self.accountIDs where random.nextBool(percentTrue: 70) {
            let role = random.pickElement(from: Self.permissions)
            members[id] = oldMembers?[id] ?? ExpectedMembership(role: role, joinYear: oldMembers == nil ? nil : year)
            if random.nextBool(percentTrue: 40) { members[id]?.role = role }
        }
        let timestamp = try Self.makeTimestamp(year: year)
        let accounts = members.keys.sorted().map { Account.makeSample($0, "p\($0)") }
        try fixture.addAccounts(accounts, to: source, roles: members.mapValues(\.role), at: timestamp)
        try fixture.removeMembers(Self.accountIDs.filter { members[$0] == nil }, from: source, at: timestamp)
        return members
    }

    private mutating func makeFilter() -> Filter {
        let (role, otherRole) = (random.pickElement(from: Self.permissions), random.pickElement(from: Self.permissions))
        let year = random.nextInteger(in: Self.years)
        let filters: [Filter] = [
            ("role:>=\(role.rawValue)", { $0.role >= role }), ("role:<=\(role.rawValue)", { $0.role <= role }),
            ("role:\(role.rawValue),\(otherRole.rawValue)", { [role, otherRole].contains($0.role) }),
            ("joined:\(year)", { $0.joinYear == year }), ("joined:<\(year)", { $0.joinYear ?? .max < year }),
        ]
        return random.pickElement(from: filters)
    }

    /// Returns a value for `--at`, or nil for the present, and the memberships at that time.
    private mutating func pickState() throws -> (asOf: Timestamp?, state: State) {
        let year = random.nextInteger(in: Self.years)
        return try (year == Self.years.upperBound ? nil : Self.makeTimestamp(year: year), #require(statesByYear[year]))
    }

    @Test mutating func termHoldsInAnyNamedSource() throws {
        for _ in 0..<scaleIterationCount(100) {
            let (asOf, state) = try pickState()
            let (filter, isNegated) = (makeFilter(), random.nextBool(percentTrue: 30))
            let sources = Self.sources.prefix(random.nextInteger(in: 1...3))
            let excludedID = random.pickElement(from: Self.accountIDs)
            let terms =
                "\(sources.joined(separator: " OR ")) \(isNegated ? "-" : "")\(filter.term) -user:p\(excludedID)"
            let expectedIDs = Self.accountIDs.filter { id in
                let memberships = sources.compactMap { state[$0]?[id] }
                return id != excludedID && !memberships.isEmpty
                    && memberships.contains(where: filter.accepts) != isNegated
            }
            let rows = try fixture.loadRows(of: SearchRequest(terms, sort: .id, asOf: asOf))
            #expect(rows.map(\.account.id) == expectedIDs, "\(terms)")
        }
    }

    @Test mutating func termHoldsInTheSourceOfEachSection() throws {
        for _ in 0..<scaleIterationCount(100) {
            let (asOf, state) = try pickState()
            let (filter, alternative, isNegated) = (makeFilter(), makeFilter(), random.nextBool(percentTrue: 30))
            let terms = "\(isNegated ? "-" : "")\(filter.term) OR \(alternative.term)"
            let expectedSections = Self.sources.compactMap { source -> String? in
                let members = state[source, default: [:]].filter {
                    filter.accepts($1) != isNegated || alternative.accepts($1)
                }
                let sortedMembers = members.sorted {
                    ($1.value.joinYear ?? 0, $0.key) < ($0.value.joinYear ?? 0, $1.key)
                }
                return members.isEmpty
                    ? nil : ([source + ":"] + sortedMembers.map { String($0.key) }).joined(separator: " ")
            }
            let request = try SearchRequest(terms, grouping: .source, sort: .joined, asOf: asOf)
            #expect(try fixture.describeSections(of: request) == expectedSections, "\(terms)")
        }
    }

    @Test mutating func roleSectionHoldsTheAccountsWithThatHighestRole() throws {
        for _ in 0..<scaleIterationCount(20) {
            let (asOf, state) = try pickState()
            let expectedSections = Self.permissions.reversed().compactMap { role -> String? in
                let ids = Self.accountIDs.filter { id in state.values.compactMap { $0[id]?.role }.max() == role }
                return ids.isEmpty ? nil : ([role.rawValue + ":"] + ids.map(String.init)).joined(separator: " ")
            }
            let request = try SearchRequest("", grouping: .role, sort: .id, asOf: asOf)
            #expect(try fixture.describeSections(of: request) == expectedSections)
        }
    }
}
