import FakeGitHub
import Model
import Query
import TestSupport
import Testing

@testable import SearchIndex
@testable import Store

/// A cache with several segments of several chunks each, many tied sort keys, and tombstones.
private struct SortingFixture {
    let fixture: CacheFixture
    private(set) var accounts: [Account]
    private var contributionCountsByID: [Int: Int] = [:]
    private var starDaysByID: [Int: Int] = [:]

    init(using random: inout SeededGenerator) throws {
        fixture = try CacheFixture()
        accounts = (1...1900).map { Self.makeAccount(id: $0, using: &random) }
        // The ID ranges of the segments interleave, so ties have to be broken across segments.
        try fixture.addAccounts(accounts.filter { !$0.id.isMultiple(of: 3) }, to: "org:acme")
        try fixture.addAccounts(accounts.filter { $0.id.isMultiple(of: 3) }, to: "org:acme")

        // Each of the following writes tombstones documents in the earlier segments.
        var changedAccounts: [Account] = []
        var contributors: [Member] = []
        var stargazers: [Member] = []
        for index in accounts.indices {
            let id = accounts[index].id
            if random.nextBool(percentTrue: 8) {
                accounts[index] = Self.makeAccount(id: id, using: &random)
                changedAccounts.append(accounts[index])
            }
            let identity = accounts[index].identity
            if random.nextBool(percentTrue: 8) {
                let contributionCount = random.nextInteger(in: 1...6)
                contributionCountsByID[id] = contributionCount
                contributors.append(
                    Member(identity: identity, attributes: MembershipAttributes(contributionCount: contributionCount)))
            }
            if random.nextBool(percentTrue: 8) {
                let day = random.nextInteger(in: 1...6)
                starDaysByID[id] = day
                stargazers.append(
                    Member(identity: identity, attributes: MembershipAttributes(starredAt: .sample - .days(day))))
            }
        }
        try fixture.addAccounts(changedAccounts, to: "org:acme", at: .sample + .hours(1))
        try fixture.addMembers(contributors, to: "contributors:acme/widget")
        try fixture.addMembers(stargazers, to: "stargazers:acme/widget")
    }

    /// Sorts `accounts` in memory, as the oracle for the index.
    func sortNaively(_ accounts: [Account], by sortField: SortField) -> [Int] {
        let keys = accounts.map { account -> (Int, String, Int) in
            let (number, text) = makeSortKey(of: account, by: sortField)
            return (number, text, account.id)
        }
        return keys.sorted(by: <).map(\.2)
    }

    /// Returns an ascending key. A missing value sorts last.
    private func makeSortKey(of account: Account, by sortField: SortField) -> (number: Int, text: String) {
        let profile = account.profile
        return switch sortField {
        case .followers: (-(profile.followerCount ?? -1), "")
        case .repos: (-(profile.publicRepositoryCount ?? -1), "")
        case .created: (-(profile.createdAt?.milliseconds ?? -1), "")
        case .login: (0, account.login.lowercased())
        case .name: (profile.name == nil ? 1 : 0, profile.name?.lowercased() ?? "")
        case .id: (0, "")
        case .contributions: (-(contributionCountsByID[account.id] ?? -1), "")
        case .starred: (starDaysByID[account.id] ?? .max, "")
        // The accounts of the second write have joined, and the others are the baseline.
        case .joined: (account.id.isMultiple(of: 3) ? 0 : 1, "")
        }
    }

    /// Many logins and names share their first 8 bytes, which is all that the index stores of them.
    private static func makeAccount(id: Int, using random: inout SeededGenerator) -> Account {
        let loginPrefixes = ["a", "B", "z", "alexander", "Alexandra"]
        return Account.makeSample(id, "\(loginPrefixes[id % loginPrefixes.count])\(id)") { profile in
            profile.followerCount = random.pickElement(from: [nil, 0, 0, 1, 50, id, 70_000])
            profile.publicRepositoryCount = random.pickElement(from: [nil, 0, 1, 300])
            profile.createdAt = random.pickElement(from: [nil, .sample - .days(1), .sample - .days(id)])
            profile.name = random.pickElement(from: [
                nil, "emil", "Emil", "Alexandra Zed", "Alexandra Young", "Name \(id)",
            ])
            profile.language = random.nextBool(percentTrue: 15) ? "Go" : nil
        }
    }
}

@Test func rankingMatchesNaiveSortAcrossChunksAndSegments() throws {
    var random = SeededGenerator(seed: 23)
    let sortingFixture = try SortingFixture(using: &random)
    let multiChunkSegments = try Segment.readAll(from: sortingFixture.fixture.cache.database).filter {
        $0.chunkIndices.count > 1 && $0.liveDocuments.count < $0.documentCount
    }
    try #require(multiChunkSegments.count >= 2)

    let lists = try sortingFixture.fixture.reader.fetchLists()
    let goAccounts = sortingFixture.accounts.filter { $0.profile.language == "Go" }
    for (terms, accounts) in [("", sortingFixture.accounts), ("language:go", goAccounts)] {
        let evaluator = try QueryEvaluator(
            Query(parsing: [terms]), in: SearchScope(now: .sample, lists: lists),
            searchIndex: sortingFixture.fixture.cache.searchIndex)
        for sortField in SortField.allCases {
            let sortedIDs = sortingFixture.sortNaively(accounts, by: sortField)
            for isReversed in [false, true] {
                let ranking = try evaluator.makeRanking(
                    of: evaluator.allMatches, in: .field(sortField, lists: lists), byRelevance: false,
                    isReversed: isReversed)
                try expectOrder(
                    of: ranking, toEqual: isReversed ? sortedIDs.reversed() : sortedIDs, using: &random,
                    "query '\(terms)', sort \(sortField), isReversed \(isReversed)")
            }
        }
    }
}

/// Checks the whole order, a short prefix, random ranges, and the rank of each range's first account.
private func expectOrder(
    of ranking: Ranking, toEqual expectedIDs: [Int], using random: inout SeededGenerator, _ comment: Comment
) throws {
    var streamedIDs: [Int] = []
    try ranking.forEachID(limit: .max) { streamedIDs.append($0) }
    #expect(streamedIDs == expectedIDs, comment)
    #expect(try ranking.readIDs(in: 0..<10) == Array(expectedIDs.prefix(10)), comment)
    for _ in 0..<scaleIterationCount(2) {
        let start = random.nextInteger(in: 0...expectedIDs.count - 1)
        let length = random.pickElement(from: [1, 20, 600])
        let expectedRangeIDs = Array(expectedIDs[start...].prefix(length))
        #expect(try ranking.readIDs(in: start..<start + length) == expectedRangeIDs, comment)
        #expect(try ranking.rank(of: expectedIDs[start]) == start, comment)
    }
}
