import Model
import SQLite
import TestSupport
import Testing

@testable import Store

/// Pins the stored JSON to a cache that release 0.2.0 wrote, so that renaming a Swift symbol cannot change the format.
@Suite struct StoredFormatTests {
    /// Element N is the problem of the fixture's list `org:problem-N`.
    private static let problems: [ListProblem] = [
        .notFound, .noLongerVisible, .needsToken, .tokenHasNoUser,
        .needsSingleSignOn(url: "https://github.example/sso"), .needsSingleSignOn(url: nil),
        .accessDenied(requiredAccess: .collaborators), .accessDenied(requiredAccess: .writers),
        .accessDenied(requiredAccess: .members), .accessDenied(requiredAccess: .owners), .tooLarge,
        .errorResponse(statusCode: 451, message: "Blocked"),
        .requestFailed(.retriesExhausted(.other(detail: "timeout"))), .reducedVisibility,
        .possiblyHidden, .paginationLoop, .invalidRows, .modifiedDuringScan, .unconfirmedMassRemoval(count: 12),
        .unverifiedRemovals(count: 3), .unspecified,
    ]

    private let directory: TemporaryDirectory
    private let cache: CacheFile

    init() throws {
        directory = try TemporaryDirectory()
        cache = try CacheFile.openForWriting(at: directory.copyReleasedCache(format: 2))
    }

    private func findList(_ name: String) throws -> TrackedList {
        try #require(try cache.read { try $0.findList(named: Source(parsing: name)) })
    }

    private func readSyncRecord(_ name: String) throws -> ListSyncRecord {
        let listID = try findList(name).id
        return try cache.read { try $0.fetchSyncRecord(of: listID) }
    }

    /// Expects that every value selected by `sql` decodes as `Value` and encodes to the same text.
    private func expectRoundTrip<Value: Codable>(of _: Value.Type, _ sql: String) throws {
        let storedTexts = try cache.database.fetchTexts(sql)
        let values: [Value?] = try cache.database.fetchAll("WITH stored (json) AS (\(sql)) SELECT json FROM stored") {
            try $0.decodeJSON("json")
        }
        #expect(!storedTexts.isEmpty)
        #expect(try values.map(encodeJSON) == storedTexts)
    }

    @Test func decodesEveryListProblem() throws {
        let decodedProblems = try Self.problems.indices.map { try findList("org:problem-\($0)").problem }
        #expect(decodedProblems == Self.problems)
    }

    @Test func decodesEveryListState() throws {
        let decodedStates = try (0..<3).map { try readSyncRecord("org:state-\($0)").state }
        #expect(decodedStates == [.baseline, .watching(unverifiedKeyRanges: [10...20, 40...41]), .capped])
    }

    @Test func decodesEveryHookFailure() throws {
        let failures: [HookFailure?] = try cache.database.fetchAll("SELECT failure FROM hooks ORDER BY command") {
            try $0.decodeJSON("failure")
        }
        #expect(failures == [.exited(status: 7), .timedOut, .launchFailed(reason: "No such file")])
    }

    @Test func keepsTheTextOfFormat2SyncProblems() throws {
        let problem: SyncProblem? = try cache.read { try $0.fetchJSON(for: .syncProblem) }
        #expect(problem?.errorDetail == "1 source failed.")
    }

    @Test func decodesQuotas() throws {
        #expect(try cache.read { try $0.fetchQuotas() }.mapValues(\.remaining) == [.core: 4975, .graphql: 4990])
    }

    @Test func encodedJSONMatchesTheReleasedFormat() throws {
        try expectRoundTrip(of: ListProblem.self, "SELECT problem FROM lists WHERE problem NOT NULL")
        try expectRoundTrip(of: ListProblem.self, "SELECT problem FROM subscriptions WHERE problem NOT NULL")
        try expectRoundTrip(of: ListState.self, "SELECT state FROM lists WHERE state NOT NULL")
        try expectRoundTrip(of: HookFailure.self, "SELECT failure FROM hooks")
        try expectRoundTrip(of: [CachedPage<Int>].self, "SELECT leader_pages FROM lists WHERE leader_pages NOT NULL")
        try expectRoundTrip(
            of: [CachedPage<TeamGrant>].self, "SELECT grant_pages FROM lists WHERE grant_pages NOT NULL")
        try expectRoundTrip(of: [CachedPage<OwnedEntity>].self, "SELECT pages FROM subscriptions WHERE pages NOT NULL")
    }

    @Test func unrecognizedListProblemDecodesAsUnspecified() throws {
        try cache.database.execute(#"UPDATE lists SET problem = '{"future":{}}'"#)
        #expect(try findList("org:acme").problem == .unspecified)
    }

    @Test func unrecognizedHookFailureDecodesAsUnspecified() throws {
        try cache.database.execute("UPDATE hooks SET failure = 'not JSON'")
        #expect(try cache.read { try $0.fetchHookFailure() } == .unspecified)
    }

    @Test(arguments: ["kind = 'future'", "note = 'future'", "origin = 'future'", "view = 9", "state = '{}'"])
    func unrecognizedListValueThrows(assignment: String) throws {
        try cache.database.execute("UPDATE lists SET \(assignment)")
        let error = #expect(throws: SQLiteError.self) {
            try cache.read { reader in try reader.fetchLists().map { try reader.fetchSyncRecord(of: $0.id) } }
        }
        #expect(error?.kind == .invalidValue)
    }
}
