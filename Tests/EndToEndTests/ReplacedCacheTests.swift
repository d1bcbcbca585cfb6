import FakeGitHub
import Model
import Posix
import Queries
import Store
import TestSupport
import Testing

/// Tests a cache file that is moved, overwritten or damaged without ghcache.
@Suite(.serialized) struct ReplacedCacheTests {
    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        try fixture.run("ghcache sync team:acme/core --no-avatars && cp cache.db team.db")
    }

    /// Copies the cache to the directory `killed` with a commit that is only in the WAL, as after a killed sync.
    private func copyCacheWithUncheckpointedCommit() throws {
        let cache = try CacheFile.openForWriting(at: fixture.cachePath)
        try cache.write { try $0.forgetAccount(1) }
        _ = try withExtendedLifetime(cache) { try fixture.run("mkdir killed && cp cache.db* killed") }
    }

    @Test func ownWALIsApplied() throws {
        try copyCacheWithUncheckpointedCommit()
        #expect(try fixture.countAccounts(flags: "--db killed/cache.db") == fixture.coreTeamSize - 1)
    }

    @Test(arguments: ["cp team.db", "cp backup.db", "mv team.db"])
    func foreignWALIsNotApplied(replaceCommand: String) throws {
        try fixture.run("ghcache backup backup.db && ghcache sync org:acme --no-avatars")
        try copyCacheWithUncheckpointedCommit()
        try fixture.run(replaceCommand + " killed/cache.db")
        let integrity = try CacheReader(path: fixture.home["killed/cache.db"]).checkIntegrity()
        #expect(integrity == CacheIntegrity(dataProblems: [], indexState: .valid))
        #expect(try fixture.countAccounts(flags: "--db killed/cache.db") == fixture.coreTeamSize)
        #expect(FileStatus(path: fixture.home["killed/cache.db-wal"])?.byteCount == 0)
    }

    @Test(arguments: ["mv cache.db old.db", "cp large.db cache.db", "mv large.db cache.db"])
    func syncSucceedsAfterAReplacementWhileAReaderIsOpen(replaceCommand: String) throws {
        try fixture.run("ghcache sync org:acme --db large.db")
        let expectedCount = try fixture.countAccounts(flags: "--db large.db")
        let reader = CacheReader(path: fixture.cachePath)
        try reader.withReadTransaction { _ in }
        try fixture.run("ghcache sync --no-avatars && \(replaceCommand) && ghcache sync org:acme --no-avatars")
        #expect(try reader.countListedAccounts() == expectedCount)
        #expect(try reader.checkIntegrity().indexState == .valid)
    }

    @Test func writerOfAReplacedFileStops() throws {
        let cache = try CacheFile.openForWriting(at: fixture.cachePath)
        try fixture.run("mv team.db cache.db")
        #expect(throws: CacheError.replacedWhileOpen(path: fixture.cachePath)) {
            try cache.write { try $0.forgetAccount(1) }
        }
    }

    @Test(
        arguments: ["search_state", "search_entries", "search_columns", "search_terms_in_order", "search_pending"],
        ["ghcache sync --no-avatars", "ghcache status --rebuild-index"])
    func damagedIndexPageIsRepaired(table: String, command: String) throws {
        try fixture.damageRootPage(of: table)
        let reader = CacheReader(path: fixture.cachePath)
        #expect(try reader.checkIntegrity() == CacheIntegrity(dataProblems: [], indexState: .corrupt))
        try fixture.run(command)
        #expect(try reader.checkIntegrity() == CacheIntegrity(dataProblems: [], indexState: .valid))
    }

    @Test func queryRepairsADamagedIndexPage() throws {
        try fixture.damageRootPage(of: "search_postings")
        #expect(try fixture.run("ghcache query mona", expectedStatus: 1).standardError.contains("has been rebuilt"))
        #expect(try fixture.run("ghcache query mona --fields login").lines == ["mona"])
    }

    @Test func damagedDataPageIsReportedWithTheRestoreCommand() throws {
        try fixture.damageRootPage(of: "accounts")
        #expect(try CacheReader(path: fixture.cachePath).checkIntegrity().indexState == .unverified)
        #expect(try fixture.run("ghcache query", expectedStatus: 1).standardError.contains("ghcache restore FILE"))
    }
}
