import FakeGitHub
import Glibc
import Posix
import Queries
import SQLite
import Store
import TestSupport
import Testing

@Suite(.serialized) struct StorageTests {
    @Test func databaseFileIsCompleteAfterAllProcessesExit() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync mona")
        _ = try CacheReader(path: fixture.cachePath).withReadTransaction { _ in
            try fixture.run("ghcache sync team:acme/core --no-avatars")
        }
        let backupLines = try fixture.run("cp cache.db backup.db; ghcache query --db backup.db").lines
        #expect(backupLines.count == fixture.github.serverState.listMemberIDs(of: .team("core")).count)
    }

    @Test func cacheIsReadableWhenTheWALCannotBeCreated() throws {
        let fixture = try CLIFixture()
        // Dangling symbolic links simulate read-only media, and unlike permissions they also apply to root.
        try fixture.run("ghcache sync mona && for suffix in wal shm; do ln -sf /no/where cache.db-$suffix; done")
        #expect(try fixture.run("ghcache query --fields login").lines == ["mona"])
    }

    @Test func migrationOnAFullDiskLeavesTheCacheUnchanged() throws {
        let fixture = try CLIFixture()
        try fixture.home.copyReleasedCache()
        let originalBytes = try fixture.home.readBytes(of: "cache.db")
        #expect(
            try fixture.run("ulimit -f 40; ghcache status", expectedStatus: 1).standardError.contains(
                "Free some disk space"))
        #expect(try fixture.home.readBytes(of: "cache.db") == originalBytes)
        #expect(try fixture.run("ghcache changes --kind gone --tsv").lines.count == 2)
    }

    @Test func sigkillDuringMigrationPreservesTheHistory() throws {
        var random = SeededGenerator(seed: 3)
        try repeatUntilKilled(killCount: scaleIterationCount(4)) { attemptIndex in
            let fixture = try CLIFixture()
            try fixture.home.copyReleasedCache()
            func readHistory() throws -> [String] {
                try Connection(path: fixture.cachePath, isReadOnly: true).fetchAll(
                    "SELECT at || kind || id AS summary FROM changes"
                ) {
                    try $0.text("summary")
                }
            }
            let originalHistory = try readHistory()
            // `status` writes only to migrate. Attempts alternate between a kill before and a kill during the commit.
            let minWALByteCount = attemptIndex.isMultiple(of: 2) ? 0 : random.nextInteger(in: 1...60_000)
            let wasKilled = try fixture.spawn([CLIFixture.executablePath, "status"]).killWhen {
                fixture.isCacheWriteLocked
                    && FileStatus(path: fixture.cachePath + "-wal")?.byteCount ?? 0 >= minWALByteCount
            }
            try fixture.run("ghcache query in:org:acme")
            #expect(try readHistory() == originalHistory)
            try CacheFile.openForReading(at: fixture.cachePath).verifySearchIndex()
            return wasKilled
        }
    }

    @Test func forgetIsResumableAfterAFullDisk() throws {
        let fixture = try CLIFixture { ($0.followerCount, $0.isRateLimitDisabled) = (1500, true) }
        let member = try fixture.findMember(at: 9, of: .followers())
        fixture.github.updateState { $0.updateAccount(member.id) { $0.bio = "xylophonist" } }
        try fixture.run("ghcache sync followers:mona --no-avatars")
        #expect(
            try fixture.run("ulimit -f 300; ghcache forget \(member.login)", expectedStatus: 1).standardError.contains(
                "cannot be purged"))
        try fixture.run("ghcache forget \(member.login) && ! grep -q ylophonist cache.db*")
    }

    @Test func forgetAlsoErasesADeletedAccountWithTheSameLogin() throws {
        let fixture = try CLIFixture()
        let deletedMember = try fixture.findMember(at: 2, of: .team("core"))
        try fixture.run("ghcache sync team:acme/core")
        fixture.github.updateState { serverState in
            serverState.deleteAccount(deletedMember.id)
            serverState.addMember(serverState.createAccount(deletedMember.login), to: .team("core"))
        }
        try fixture.run(
            "ghcache sync && ghcache forget \(deletedMember.login) && ! grep -qi \(deletedMember.login) cache.db*")
    }

    @Test func untrackPurgesProfileTextFromAllCacheFiles() throws {
        let fixture = try CLIFixture()
        let member = try fixture.findMember(at: 2, of: .team("core"))
        fixture.github.updateState { $0.updateAccount(member.id) { $0.bio = "xylophonist" } }
        try fixture.run("ghcache sync mona team:acme/core --no-avatars && grep -q ylophonist cache.db*")
        try fixture.run("ghcache untrack team:acme/core")
        try fixture.run("grep -qi -e ylophonist -e \(member.login) cache.db*", expectedStatus: 1)
    }

    @Test func untrackPatternPromptsAndKeepsExplicitlyTrackedLists() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync team:acme/core 'team:acme/*' --no-avatars")
        let departedID = try fixture.findMember(at: 1, of: .team("odd")).id
        fixture.github.updateState { $0.removeMember(departedID, from: .team("odd")) }
        #expect(try fixture.run("ghcache sync --no-avatars; ghcache status").lines.count { $0.contains("team:") } == 1)
        #expect(
            try fixture.run("ghcache untrack team:acme/odd", expectedStatus: 2).standardError.contains(
                "tracked through team:acme/*"))

        let terminal = try PseudoTerminal()
        for (response, status) in [("\n", Int32(1)), ("y\n", 0)] {
            let process = try fixture.spawn(
                [CLIFixture.executablePath, "untrack", "team:acme/*"], input: terminal.secondary,
                errors: terminal.secondary)
            try terminal.primary.read(until: "erases 1 change")
            try terminal.primary.write(response)
            #expect(process.waitUntilExit() == status)
        }
        #expect(try fixture.run("ghcache query --group-by source --count --fields section").lines == ["team:acme/core"])
    }
}
