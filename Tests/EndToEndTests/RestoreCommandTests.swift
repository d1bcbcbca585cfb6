import FakeGitHub
import Glibc
import Posix
import Queries
import SQLite
import Store
import TestSupport
import Testing

/// Each test starts with a backup of one team, and a cache that has since synced the whole organization.
@Suite(.serialized) struct RestoreCommandTests {
    private let fixture: CLIFixture
    private let organizationSize: Int

    init() throws {
        fixture = try CLIFixture()
        try fixture.run("ghcache sync team:acme/core --no-avatars && ghcache backup backup.db")
        try fixture.run("ghcache sync org:acme --no-avatars")
        organizationSize = try fixture.countAccounts()
    }

    private func changeCompany(to company: String, syncFlags: String = "") throws {
        fixture.github.updateState { $0.updateAccount(1) { $0.company = company } }
        try fixture.run("ghcache sync --no-avatars " + syncFlags)
    }

    @Test func restoreKeepsTheReplacedCacheAndTheBackup() throws {
        let result = try fixture.run(
            "cp backup.db expected.db && ghcache restore backup.db && cmp backup.db expected.db")
        #expect(result.standardError.contains("replaced-cache.db"))
        #expect(try fixture.countAccounts() == fixture.coreTeamSize)
        #expect(try fixture.countAccounts(flags: "--db replaced-cache.db") == organizationSize)
        #expect(try fixture.home.listFileNames().filter { $0.hasPrefix("backup.db") } == ["backup.db"])
    }

    @Test func secondRestoreKeepsBothReplacedCaches() throws {
        let result = try fixture.run("ghcache restore backup.db && ghcache restore backup.db")
        #expect(result.standardError.contains("replaced-cache.1.db"))
        #expect(try fixture.countAccounts(flags: "--db replaced-cache.1.db") == organizationSize)
    }

    @Test func replacedCacheCanBeRestored() throws {
        try fixture.run("ghcache restore backup.db && cp replaced-cache.db expected.db")
        try fixture.run("ghcache restore replaced-cache.db && cmp replaced-cache.db expected.db")
        #expect(try fixture.countAccounts() == organizationSize)
    }

    @Test(arguments: [
        "truncate -s 100000 cache.db", "echo text >cache.db", ": >cache.db", "rm cache.db",
        "dd if=/dev/zero of=cache.db bs=4096 seek=2 count=1 conv=notrunc",
        "sqlite3 cache.db 'PRAGMA user_version = 99'",
    ])
    func unusableCacheIsReplacedWhileAReaderIsOpen(damageCommand: String) throws {
        let reader = CacheReader(path: fixture.cachePath)
        try reader.withReadTransaction { _ in }
        try fixture.run(damageCommand + " && ghcache restore backup.db")
        #expect(try reader.countListedAccounts() == fixture.coreTeamSize)
    }

    @Test func openReaderObservesTheRestore() throws {
        let reader = CacheReader(path: fixture.cachePath)
        try reader.withReadTransaction { _ in }
        try fixture.run("ghcache restore backup.db")
        #expect(try reader.countListedAccounts() == fixture.coreTeamSize)
    }

    @Test(arguments: [
        "truncate -s 100000 backup.db", "echo text >backup.db", ": >backup.db", "rm backup.db",
        "dd if=/dev/zero of=backup.db bs=4096 seek=2 count=1 conv=notrunc",
        "sqlite3 backup.db 'PRAGMA user_version = 99'", "rm backup.db; sqlite3 backup.db 'CREATE TABLE t (x)'",
    ])
    func invalidBackupIsRefused(damageCommand: String) throws {
        try fixture.run(damageCommand + " && cp cache.db expected.db")
        let result = try fixture.run("ghcache restore backup.db", expectedStatus: 1)
        #expect(result.standardError.contains("backup.db"))
        try fixture.run("cmp cache.db expected.db && test ! -e replaced-cache.db")
    }

    @Test(arguments: [1, 2]) func olderFormatIsMigrated(format: Int) throws {
        try fixture.run("ghcache restore \(TemporaryDirectory.releasedFixturesPath)/format\(format).db")
        #expect(try CacheReader(path: fixture.cachePath).checkIntegrity().indexState == .valid)
    }

    @Test func fullDiskLeavesTheCacheUnchanged() throws {
        try fixture.run("ulimit -f 100; ghcache restore backup.db", expectedStatus: 1)
        #expect(try fixture.countAccounts() == organizationSize)
    }

    @Test func sigkillLeavesTheOldOrTheNewCache() throws {
        try fixture.run("ghcache backup current.db")
        try repeatUntilKilled(killCount: scaleIterationCount(2)) { _ in
            try fixture.run("ghcache restore current.db")
            let process = try fixture.spawn([CLIFixture.executablePath, "restore", fixture.home["backup.db"]])
            let wasKilled = try process.killWhen { FileStatus(path: fixture.cachePath + "-wal")?.byteCount ?? 0 > 0 }
            #expect([organizationSize, fixture.coreTeamSize].contains(try fixture.countAccounts()))
            #expect(try CacheReader(path: fixture.cachePath).checkIntegrity().indexState == .valid)
            return wasKilled
        }
    }

    @Test(arguments: ["true", "truncate -s -8192 cache.db"])
    func forgottenAccountIsErasedAgain(damageCommand: String) throws {
        let login = try fixture.findMember(at: 2, of: .team("core")).login
        try fixture.run("ghcache forget \(login) && \(damageCommand)")
        #expect(try fixture.run("ghcache restore backup.db").standardError.contains("1 forgotten account"))
        try fixture.run("ghcache sync --no-avatars; grep -qi \(login) cache.db*", expectedStatus: 1)
    }

    @Test func unknownForgottenAccountsAreReported() throws {
        try fixture.damageRootPage(of: "forgotten")
        #expect(try fixture.run("ghcache restore backup.db").standardError.contains("Could not tell"))
    }

    @Test func recreatedCacheDoesNotKnowTheForgottenAccounts() throws {
        try fixture.run("ghcache forget mona && rm cache.db* && ghcache sync users:3 --no-avatars")
        #expect(try fixture.run("ghcache restore backup.db").standardError.contains("Could not tell"))
    }

    @Test func backupThatLacksATableIsRefused() throws {
        try Connection(path: fixture.home["backup.db"], isReadOnly: false).execute(script: "DROP TABLE pages")
        #expect(
            try fixture.run("ghcache restore backup.db", expectedStatus: 1).standardError.contains(
                "no such table: pages"))
    }

    @Test func forgetNamesTheReplacedCache() throws {
        try fixture.run("ghcache restore backup.db")
        #expect(try fixture.run("ghcache forget mona").standardError.contains("replaced-cache.db"))
    }

    @Test(arguments: ["ghcache restore backup.db", "cp backup.db cache.db"])
    func sequenceNumbersAreNotReused(restoreCommand: String) throws {
        for company in ["First", "Second"] { try changeCompany(to: company) }
        let cursor = try #require(try fixture.run("ghcache changes --limit 1 --format '{seq}'").lines.first)
        try fixture.run(restoreCommand)
        try changeCompany(to: "Third")
        #expect(try fixture.run("ghcache changes --after \(cursor) --format '{new}'").lines == ["Third"])
    }

    @Test func hookDoesNotReceiveAcceptedChangesAgain() throws {
        let hookFlag = "--on-change 'cat >>delivered'"
        try fixture.run("ghcache sync --no-avatars " + hookFlag)
        try changeCompany(to: "First")
        try fixture.run("ghcache backup backup.db && ghcache sync --no-avatars \(hookFlag) && rm delivered")
        try fixture.run("ghcache restore backup.db")
        try changeCompany(to: "Second", syncFlags: hookFlag)
        #expect(try fixture.run("cat delivered").lines.count == 1)
    }
}

extension CacheReader {
    func countListedAccounts() throws -> Int {
        try withReadTransaction { try $0.loadStatus(ofCacheAt: path).totals.accountCount }
    }
}
