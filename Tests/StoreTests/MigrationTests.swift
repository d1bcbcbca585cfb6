import Model
import Posix
import Queries
import Query
import SQLite
import Synchronization
import TestSupport
import Testing

@testable import Store

@Suite struct MigrationTests {
    private static let tableQueries = [
        "SELECT json_array(account_id, etag, hex(image)) FROM avatars",
        "SELECT json_array(number, etag, ids) FROM pages", "SELECT json_array(id, etag, node_id) FROM accounts",
    ]

    private let directory: TemporaryDirectory

    init() throws { directory = try TemporaryDirectory() }

    private func fetchSortedRows(_ sql: String) throws -> [String] {
        try Connection(path: directory["cache.db"], isReadOnly: true).fetchTexts(sql).sorted()
    }

    /// Returns a query that selects each row of `view`, with all of its current columns, as a JSON array.
    private func makeViewQuery(_ view: String) throws -> String {
        let columns = try fetchSortedRows("SELECT name FROM pragma_table_info('\(view)')")
        return "SELECT json_array(\(columns.joined(separator: ", "))) FROM \(view)"
    }

    private func openMigratedFormat1Cache() throws -> CacheFile {
        try CacheFile.openForWriting(at: directory.copyReleasedCache(format: 1))
    }

    @Test(arguments: [
        (1, ["users", "memberships", "changes"]),
        (2, ["users", "memberships", "changes", "past_memberships", "teams"]),
    ])
    func migrationPreservesAllData(format: Int, views: [String]) throws {
        let path = try directory.copyReleasedCache(format: format)
        let queries = try views.map(makeViewQuery) + Self.tableQueries
        let expectedResults = try queries.map(fetchSortedRows)
        let cache = try CacheFile.openForWriting(at: path)
        for (sql, expectedRows) in zip(queries, expectedResults) {
            #expect(!expectedRows.isEmpty, "\(sql)")
            #expect(try fetchSortedRows(sql) == expectedRows, "\(sql)")
        }
        #expect(try fetchSortedRows("PRAGMA integrity_check") == ["ok"])
        try cache.verifySearchIndex()
    }

    @Test func format1CurrentUserSourceBecomesASubscription() throws {
        try openMigratedFormat1Cache().read { reader in
            let list = try reader.findList(named: Source(parsing: "followers:@me"))
            let subscriptions = try reader.fetchSubscriptions()
            #expect(list?.name == "followers:mona")
            #expect(subscriptions.map(\.source.name) == ["followers:@me"])
        }
    }

    @Test func format1ListsRemainComplete() throws {
        try openMigratedFormat1Cache().read { reader in
            for list in try reader.fetchLists() {
                let state = try reader.fetchSyncRecord(of: list.id).state
                #expect(list.isComplete)
                #expect(state == .watching(unverifiedKeyRanges: []))
            }
        }
    }

    @Test func migratedIntervalsMatchTheMembersRecordedByFormat1() throws {
        let cache = try openMigratedFormat1Cache()
        let bytes = try File(path: TemporaryDirectory.releasedFixturesPath + "/format1-rosters.txt").readToEnd(
            maxByteCount: 1 << 20)
        let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n")
        let snapshots = lines.map { line in
            let fields = line.split(separator: " ").map(String.init)
            return (timestamp: fields[0], source: fields[1], expectedIDs: fields[2])
        }
        #expect(Set(snapshots.map(\.expectedIDs)).count > 3)
        for snapshot in snapshots {
            let query = try Query(parsing: ["in:" + snapshot.source])
            var request = SearchRequest(query: query, grouping: .ungrouped, sort: .id)
            request.asOf = Timestamp(iso8601: snapshot.timestamp)
            var ids: [String] = []
            try cache.withQueryService {
                try $0.search(request, groupLimit: 1).forEachID(limit: nil) { ids.append(String($0)) }
            }
            #expect(ids.joined(separator: ",") == snapshot.expectedIDs, "\(snapshot.source) at \(snapshot.timestamp)")
        }
    }

    @Test func sequenceNumberOfADeletedChangeIsNotReused() throws {
        let cache = try openMigratedFormat1Cache()
        let lastChange = try #require(try cache.read { try $0.findLastChange() })
        try cache.write { writer in
            try writer.forgetAccount(lastChange.accountID)
            try writer.recordChange(.changed, of: 1, field: .bio, at: .sample)
        }
        #expect(try cache.read { try $0.fetchLastSequenceNumber() } > lastChange.sequenceNumber)
    }

    @Test func openForReadingLeavesAFormat2FileUnchanged() throws {
        let path = try directory.copyReleasedCache(format: 2)
        let originalBytes = try directory.readBytes(of: "cache.db")
        #expect(throws: CacheError.needsMigration(path: path, owner: nil)) { try CacheFile.openForReading(at: path) }
        #expect(try directory.readBytes(of: "cache.db") == originalBytes)
        #expect(FileStatus(path: path + "-wal")?.byteCount ?? 0 == 0)
    }

    @Test func migrationWaitsForTheSyncLock() throws {
        let path = try directory.copyReleasedCache(format: 2)
        let heldLock = Mutex(try CacheLock.syncing.tryAcquire(on: path))
        let events = Mutex<[MaintenanceEvent]>([])
        var configuration = CacheConfiguration(path: path)
        configuration.onMaintenance = { event in
            events.withLock { $0.append(event) }
            if event == .waitingForLock { heldLock.withLock { $0 = nil } }
        }
        let cache = try CacheFile.openForWriting(configuration)
        let accountCount = try cache.database.fetchInteger("SELECT count(*) FROM accounts")
        let firstEvents = events.withLock { Array($0.prefix(2)) }
        #expect(firstEvents == [.waitingForLock, .migrationStarted(accountCount: accountCount)])
        #expect(try cache.readSchemaVersion() == Schema.current.migrationScripts.count)
    }
}
