import FakeGitHub
import Glibc
import Posix
import TestSupport
import Testing

@Suite struct ChangesCommandTests {
    private let fixture: CLIFixture

    init() throws { fixture = try CLIFixture() }

    private func syncOrganization() throws { try fixture.run("ghcache sync org:acme 'team:acme/*' --no-avatars") }

    /// Removes a team member from the organization, syncs, and returns the member's login.
    private func offboardMember() throws -> String {
        let departedMember = try fixture.findMember(at: 1, of: .team("platform-storage"))
        fixture.github.updateState { $0.offboardAccount(departedMember.id) }
        try syncOrganization()
        return departedMember.login
    }

    @Test func limitCountsChangeGroupsInTextOutput() throws {
        try syncOrganization()
        _ = try offboardMember()
        let secondLogin = try offboardMember()
        let lines = try fixture.run("COLUMNS=200 ghcache changes --list --limit 1").lines
        try #require(lines.count == 3)
        #expect(lines[1].contains("@\(secondLogin) left acme"))
        #expect(lines[2].contains("more changes"))
    }

    @Test func recordsAreFilteredBySequenceNumberSourceAndTime() throws {
        try syncOrganization()
        let firstLogin = try offboardMember()
        let secondLogin = try offboardMember()
        let records = try fixture.run("ghcache changes --after 0 --format '{seq} {login}'").lines
        let sequenceNumbers = records.compactMap { Int($0.prefix { $0 != " " }) }.sorted()
        try #require(Set(sequenceNumbers).count == records.count)
        #expect(records.first == "\(sequenceNumbers[0]) " + firstLogin)
        #expect(records.last == "\(sequenceNumbers[records.count - 1]) " + secondLogin)
        #expect(records.count >= 6)
        let cursor = sequenceNumbers[records.count - 2]
        #expect(try fixture.run("ghcache changes --after \(cursor) --format '{login}'").lines == [secondLogin])
        #expect(try fixture.run("ghcache changes 'team:acme/*' --tsv").lines.count == records.count - 2)
        #expect(try fixture.run("ghcache changes --until 2020-01-01 --tsv").lines == [])
    }

    @Test func periodBeforeTheFirstSyncPrintsAWarning() throws {
        try syncOrganization()
        #expect(try fixture.run("ghcache changes --since 2020 --csv").standardError.contains("history starts on"))
    }

    @Test func kindLeftReportsOmittedGoneAccounts() throws {
        try syncOrganization()
        let deletedMember = try fixture.findMember(at: 2, of: .team("design"))
        fixture.github.updateState { $0.deleteAccount(deletedMember.id) }
        try syncOrganization()
        #expect(try fixture.run("ghcache changes --kind left --json").standardError.contains("Not shown: 1 account"))
        #expect(try fixture.run("ghcache changes --kind left --kind gone --json").standardError == "")
    }

    @Test(arguments: ["--follow --json", "--follow --until 1d", "--list --csv", "--since 1d --until 2d"])
    func conflictingOptionsAreUsageErrors(flags: String) throws {
        try fixture.run("ghcache changes " + flags, expectedStatus: 2)
    }

    @Test func followReopensAReplacedCacheAndExitsWhenThePipeCloses() throws {
        // Returning from this function closes the read end of the pipe.
        func spawnAndReadFeed() throws -> Subprocess {
            let (reader, writer) = try File.makePipe(named: "changes")
            let process = try fixture.spawn(
                [CLIFixture.executablePath, "changes", "--follow"], output: writer, errors: writer)
            try reader.read(until: "Waiting")
            for _ in 1...2 {
                try fixture.run("rm -f cache.db*")
                try syncOrganization()
                try reader.read(until: "@\(try offboardMember()) left")
            }
            return process
        }
        #expect(try spawnAndReadFeed().waitUntilExit() == 0)
    }
}
