import FakeGitHub
import Glibc
import Posix
import Queries
import SQLite
import Store
import TestSupport
import Testing

extension CLIFixture {
    /// Returns the number of accounts that `query` prints with `flags`.
    func countAccounts(flags: String = "") throws -> Int { try run("ghcache query --fields id " + flags).lines.count }

    var coreTeamSize: Int { github.serverState.listMemberIDs(of: .team("core")).count }

    /// Overwrites the root page of `table` in `cache.db` with zeros.
    func damageRootPage(of table: String) throws {
        let pageNumber = try Connection(path: cachePath, isReadOnly: true).fetchInteger(
            "SELECT rootpage FROM sqlite_schema WHERE name = ?", [table])
        try run("dd if=/dev/zero of=cache.db bs=4096 seek=\(pageNumber - 1) count=1 conv=notrunc")
    }
}

@Suite(.serialized) struct BackupCommandTests {
    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        try fixture.run("ghcache sync team:acme/core --no-avatars")
    }

    @Test func backupIsOneFileWithMode600() throws {
        try fixture.run("mkdir out && umask 0 && ghcache backup out/backup.db")
        #expect(try fixture.home.listFileNames(in: "out") == ["backup.db"])
        #expect(FileStatus(path: fixture.home["out/backup.db"])?.permissions == 0o600)
        #expect(try fixture.countAccounts(flags: "--db out/backup.db") == fixture.coreTeamSize)
    }

    @Test func backupDoesNotWaitForTheSyncLock() throws {
        let lock = try #require(try CacheLock.syncing.tryAcquire(on: fixture.cachePath))
        _ = try withExtendedLifetime(lock) { try fixture.run("ghcache backup backup.db") }
    }

    @Test(arguments: [
        "ghcache sync mona --no-avatars --db other.db",
        "ghcache backup other.db && rm cache.db* && ghcache sync mona --no-avatars",
    ])
    func dataOfAnotherCacheIsNotOverwritten(setupCommand: String) throws {
        let checksum = try fixture.run(setupCommand + " && cksum other.db").standardOutput
        try fixture.run("ghcache backup other.db", expectedStatus: 1)
        #expect(try fixture.run("cksum other.db").standardOutput == checksum)
    }

    @Test func nameOfTheRollbackJournalIsRefused() throws {
        try fixture.run("ghcache backup cache.db-journal", expectedStatus: 2)
    }

    @Test func earlierBackupIsReplacedWithAMessage() throws {
        let result = try fixture.run("ghcache backup backup.db && chmod 644 backup.db && ghcache backup backup.db")
        #expect(result.standardError.contains("replacing the earlier backup"))
        #expect(FileStatus(path: fixture.home["backup.db"])?.permissions == 0o600)
    }

    @Test func otherFileIsNotOverwritten() throws {
        try fixture.run("echo notes >notes.txt; ghcache backup notes.txt", expectedStatus: 1)
        #expect(try fixture.home.readText(of: "notes.txt") == "notes\n")
    }

    @Test(arguments: ["cache.db", "./cache.db-wal", "cache.db.lock", "symbolic.db", "hard.db"], ["backup", "restore"])
    func cacheFileIsRefused(path: String, command: String) throws {
        try fixture.run("ln -s cache.db symbolic.db && ln cache.db hard.db")
        try fixture.run("ghcache \(command) \(path)", expectedStatus: 2)
    }

    @Test func damagedCacheDoesNotReplaceAnEarlierBackup() throws {
        try fixture.run("ghcache backup backup.db && cp backup.db expected.db")
        try fixture.damageRootPage(of: "members")
        let result = try fixture.run("ghcache backup backup.db", expectedStatus: 1)
        #expect(result.standardError.contains("cache.db is corrupt"))
        try fixture.run("cmp backup.db expected.db")
    }

    @Test func fullDiskLeavesNoFile() throws {
        try fixture.run("mkdir out; ulimit -f 60; ghcache backup out/backup.db", expectedStatus: 1)
        #expect(try fixture.home.listFileNames(in: "out") == [])
    }

    @Test func backupCompletesAPendingPurge() throws {
        let member = try fixture.findMember(at: 2, of: .team("core"))
        fixture.github.updateState { $0.updateAccount(member.id) { $0.bio = "xylophonist" } }
        // Only a large index segment keeps the terms of a deleted account.
        try fixture.run("ghcache sync team:acme/core followers:mona --no-avatars && ghcache status --rebuild-index")
        try CacheFile.openForWriting(at: fixture.cachePath).write { try $0.forgetAccount(member.id) }
        try fixture.run("grep -q ylophonist cache.db && ghcache backup backup.db")
        try fixture.run("grep -q ylophonist backup.db", expectedStatus: 1)
    }

    @Test func olderFormatIsNotMigrated() throws {
        try fixture.run("rm cache.db*")
        try fixture.home.copyReleasedCache(format: 2)
        try fixture.run("ghcache backup backup.db")
        let versions = try fixture.run("for f in cache backup; do sqlite3 $f.db 'PRAGMA user_version'; done").lines
        #expect(versions == ["2", "2"])
    }
}
