import FakeGitHub
import Model
import Queries
import Query
import SQLite
import TestSupport
import Testing

@testable import SearchIndex
@testable import Store

/// Modifies a cache through a second SQLite connection, and reads it through `CacheReader`.
@Suite struct RecoveryTests {
    private static let queries = [
        "", "user7", "bio5", "usre12", "in:org:acme followers:>100", "language:go", "-in:team:acme/core",
    ]

    private let fixture: CacheFixture
    private let otherClient: Connection

    init() throws {
        let accounts = (1...600).map { id in
            Account.makeSample(id, "user\(id)") { profile in
                profile.bio = "bio\(id % 9) word\(id)"
                profile.followerCount = id
                profile.language = id.isMultiple(of: 2) ? "Go" : nil
            }
        }
        fixture = try CacheFixture(accounts)
        try fixture.addAccounts(Array(accounts.prefix(70)), to: "team:acme/core")
        otherClient = try Connection(path: fixture.cache.path, isReadOnly: false)
    }

    private func searchIDs(_ terms: String, sort: SortField? = nil, allowsMaintenance: Bool = true) throws -> [Int] {
        let reader = CacheReader(CacheConfiguration(path: fixture.cache.path), allowsMaintenance: allowsMaintenance)
        let request = SearchRequest(
            query: try Query(parsing: [terms]), grouping: .ungrouped, sort: sort, includesFuzzyMatches: true)
        // The IDs are collected outside the transaction, as printed output is, so a repeated read would duplicate them.
        var ids: [Int] = []
        try reader.withReadTransaction {
            try $0.search(request, groupLimit: 1).forEachID(limit: nil) { ids.append($0) }
        }
        return ids
    }

    private func runAllQueries() throws -> [[Int]] {
        try Self.queries.map { try searchIDs($0) } + [searchIDs("", sort: .login)]
    }

    @Test(arguments: [
        ("search_segments", "live_documents"), ("search_columns", "chunk"), ("search_postings", "postings"),
        ("search_terms", "terms"), ("search_terms", "lower_bound"), ("search_terms", "upper_bound"),
    ])
    func flippedBitNeverChangesAResult(table: String, column: String) throws {
        var random = SeededGenerator(seed: 19)
        let expectedResults = try runAllQueries()
        for _ in 0..<scaleIterationCount(3) {
            let rows = try otherClient.fetchAll(
                "SELECT rowid AS row_id, \(column) FROM \(table) WHERE length(\(column))"
            ) {
                (id: try $0.integer("row_id"), blob: try $0.blob(column))
            }
            var row = random.pickElement(from: rows)
            row.blob[random.nextInteger(in: 0...row.blob.count - 1)] ^= 1 << random.nextInteger(in: 0...7)
            try otherClient.execute("UPDATE \(table) SET \(column) = ? WHERE rowid = ?", [row.blob, row.id])
            #expect(throws: SearchIndexError.corrupt) { try fixture.cache.searchIndex.verifyChecksums() }
            #expect(try runAllQueries() == expectedResults)
            try CacheReader(path: fixture.cache.path).rebuildIndex()
        }
    }

    @Test(arguments: [
        "DELETE FROM search_terms WHERE id = (SELECT min(id) FROM search_terms)",
        "DELETE FROM search_terms WHERE upper_bound = x'ff'",
        "DELETE FROM search_segments WHERE id = (SELECT max(id) FROM search_segments)",
        "UPDATE search_segments SET size = size - 1",
        "DELETE FROM search_postings", "DELETE FROM search_columns", "DELETE FROM search_entries",
        "UPDATE search_entries SET ordinal = ordinal / 2 + 1",
        "DELETE FROM search_state", "DROP TABLE search_terms", "DROP TABLE search_pending",
        "DROP TRIGGER search_member_deleted",
        "UPDATE search_state SET value = '99' WHERE key = 'layout_version'",
        "UPDATE search_state SET value = '0' WHERE key = 'unicode_version'",
    ])
    func readerRebuildsAnUnusableIndex(statement: String) throws {
        let expectedResults = try runAllQueries()
        try otherClient.execute(script: statement)
        #expect(try runAllQueries() == expectedResults)
        try fixture.cache.verifySearchIndex()
    }

    @Test(arguments: [
        "UPDATE search_segments SET size = 'text'", "UPDATE search_segments SET live_documents = 7",
        "UPDATE search_entries SET segment = 'text'", "UPDATE search_entries SET ordinal = x'00'",
        "UPDATE search_columns SET chunk = 1.5", "UPDATE search_terms SET terms = 'text'",
        "UPDATE search_postings SET postings = 0", "UPDATE search_state SET value = x'ff' WHERE key = 'segment_count'",
    ])
    func mistypedValueIsCorruption(statement: String) throws {
        try otherClient.execute(script: statement)
        #expect(throws: SearchIndexError.corrupt) { try searchIDs("user7", allowsMaintenance: false) }
    }

    @Test func writerRebuildsACorruptIndexAtCommit() throws {
        try otherClient.execute("DELETE FROM search_entries WHERE account_id = 7")
        try fixture.removeMembers([7], from: "org:acme")
        try fixture.cache.verifySearchIndex()
    }

    @Test(arguments: ["", "UPDATE accounts SET bio = NULL WHERE id = 600"])
    func openingForWritingRebuildsACorruptIndex(otherWrite: String) throws {
        try otherClient.execute(
            script: "UPDATE search_columns SET chunk = x'00' WHERE key >> 8 & 255 = 2;" + otherWrite)
        try CacheFile.openForWriting(at: fixture.cache.path).verifySearchIndex()
    }

    @Test(arguments: [
        ("UPDATE accounts SET bio = 'zyzzyva' WHERE id = 9", "bio:zyzzyva", [9]),
        ("UPDATE members SET role = 'owner' WHERE account_id = 8", "role:owner", [8]),
        ("DELETE FROM members WHERE account_id > 2", "in:org:acme", [2, 1]),
        ("DELETE FROM members WHERE account_id = 3 AND list_id = 1", "-in:org:acme", [3]),
        ("DELETE FROM accounts WHERE id > 1", "", [1]),
        ("DROP TRIGGER search_member_deleted; DELETE FROM members WHERE account_id > 1", "", [1]),
    ])
    func writeByAnotherClientReachesTheIndex(statement: String, terms: String, expectedIDs: [Int]) throws {
        try otherClient.execute(script: statement)
        #expect(try searchIDs(terms) == expectedIDs)
        try fixture.cache.verifySearchIndex()
    }

    @Test(arguments: [
        ("UPDATE accounts SET bio = NULL", SearchIndexError.stale), ("DELETE FROM search_columns", .corrupt),
        ("UPDATE search_state SET value = '99' WHERE key = 'layout_version'", .unknownLayout),
    ])
    func readerWithoutMaintenanceThrows(statement: String, expectedError: SearchIndexError) throws {
        try otherClient.execute(script: statement)
        #expect(throws: expectedError) { try searchIDs("", allowsMaintenance: false) }
    }

    @Test func indexOfAnotherUnicodeVersionIsReadable() throws {
        try otherClient.execute("UPDATE search_state SET value = '0' WHERE key = 'unicode_version'")
        #expect(try searchIDs("followers:600", allowsMaintenance: false) == [600])
    }
}
