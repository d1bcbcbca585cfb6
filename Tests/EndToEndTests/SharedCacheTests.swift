import Glibc
import TestSupport
import Testing

/// Tests a service's cache, which one user owns and the other members of its group can read.
@Suite(.serialized, .enabled(if: geteuid() == 0, "Changing the user ID requires root.")) struct SharedCacheTests {
    private static let ownerID = 61_001
    private static let readerID = 61_002
    private static let groupID = 61_000

    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        // Other users may lack access to the build directory, so they run a copy of the executable.
        try fixture.run(
            "chmod 755 . && install -D \"$(command -v ghcache)\" bin/ghcache && install -d -m 750 -o \(Self.ownerID) -g \(Self.groupID) state"
        )
        try runCommand("env STATE_DIRECTORY=$HOME/state ghcache sync team:acme/core --no-avatars", userID: Self.ownerID)
    }

    @discardableResult
    private func runCommand(_ command: String, userID: Int, groupID: Int = Self.groupID, expectedStatus: Int32 = 0)
        throws -> CLIFixture.CommandResult
    {
        try fixture.run(
            "PATH=$HOME/bin:/usr/bin:/bin GHCACHE_DB=$HOME/state/cache.db setpriv --reuid \(userID) --regid \(groupID) --clear-groups \(command)",
            expectedStatus: expectedStatus)
    }

    @Test func groupMemberCanQuery() throws {
        #expect(try runCommand("ghcache query mona --fields login", userID: Self.readerID).lines == ["mona"])
    }

    @Test func userOutsideTheGroupIsAdvisedToJoinIt() throws {
        let result = try runCommand(
            "ghcache query", userID: Self.readerID, groupID: Self.groupID + 1, expectedStatus: 1)
        #expect(result.standardError.contains("usermod -aG '#\(Self.groupID)'"))
    }

    @Test(arguments: ["sync", "forget mona", "untrack team:acme/core"])
    func groupMemberCannotWrite(command: String) throws {
        let originalBytes = try fixture.home.readBytes(of: "state/cache.db")
        let result = try runCommand("ghcache " + command, userID: Self.readerID, expectedStatus: 1)
        #expect(result.standardError.contains("owned by user #\(Self.ownerID)"))
        #expect(try fixture.home.readBytes(of: "state/cache.db") == originalBytes)
    }

    @Test func groupMemberCanBackUp() throws {
        try fixture.run("install -d -o \(Self.readerID) out")
        try runCommand("ghcache backup out/backup.db", userID: Self.readerID)
    }

    @Test(arguments: ["true", "echo text >state/cache.db"])
    func restoreByRootKeepsOwnerGroupAndMode(damageCommand: String) throws {
        try fixture.run("ghcache backup backup.db --db state/cache.db && \(damageCommand)")
        try fixture.run("ghcache restore backup.db --db state/cache.db")
        let attributes = Set(try fixture.run("stat -c '%u %g %a' state/*").lines)
        #expect(attributes == ["\(Self.ownerID) \(Self.groupID) 640"])
        #expect(try runCommand("ghcache query mona --fields login", userID: Self.readerID).lines == ["mona"])
    }

    @Test func corruptIndexErrorSuggestsACommandThatRepairsIt() throws {
        try runCommand("sqlite3 state/cache.db 'DELETE FROM search_columns'", userID: Self.ownerID)
        let query = "ghcache query mona --fields login"
        let standardError = try runCommand(query, userID: Self.readerID, expectedStatus: 1).standardError
        let repairCommand = "ghcache status --rebuild-index --db \(fixture.home["state/cache.db"])"
        #expect(standardError.contains("Run: sudo -u '#\(Self.ownerID)' \(repairCommand)\n"))
        try runCommand(repairCommand, userID: Self.ownerID)
        #expect(try runCommand(query, userID: Self.readerID).lines == ["mona"])
    }
}
