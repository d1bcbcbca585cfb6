import FakeGitHub
import Glibc
import Posix
import TestSupport
import Testing

@Suite(.serialized) struct ChangeHookTests {
    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        try fixture.run("ghcache sync team:acme/core --no-avatars")
    }

    /// Removes a member from the team on the server, and returns the member's login.
    private func removeTeamMember() throws -> String {
        let member = try fixture.findMember(at: 1, of: .team("core"))
        fixture.github.updateState { $0.removeMember(member.id, from: .team("core")) }
        return member.login
    }

    private func readDeliveredLogins(in file: String = "delivered") throws -> [String] {
        try fixture.run(#"sed 's/.*"login":"\([^"]*\)".*/\1/' "# + file).lines
    }

    @Test func changesAreRedeliveredUntilTheHookSucceeds() throws {
        _ = try removeTeamMember()
        try fixture.run("ghcache sync --no-avatars")
        let syncCommand =
            "ALIAS=secret-token ghcache sync --no-avatars --on-change 'env >environment; test -e ready && cat >>delivered'"
        let firstLogin = try removeTeamMember()
        #expect(try fixture.run(syncCommand, expectedStatus: 3).standardError.contains("exited with status 1"))
        #expect(try fixture.run("ghcache status").standardOutput.contains("exited with status 1"))
        try fixture.run("grep -q secret-token environment", expectedStatus: 1)

        let secondLogin = try removeTeamMember()
        try fixture.run("touch ready; \(syncCommand) && \(syncCommand)")
        #expect(try readDeliveredLogins() == [firstLogin, secondLogin])
        #expect(try !fixture.run("ghcache status --json").standardOutput.contains("exited"))
    }

    @Test func newHookInheritsAFailedCursorButNotASuccessfulOne() throws {
        let firstLogin = try removeTeamMember()
        try fixture.run("ghcache sync --no-avatars --on-change 'cta >>delivered'", expectedStatus: 3)
        try fixture.run("ghcache sync --no-avatars --on-change 'cat >>delivered'")
        let secondLogin = try removeTeamMember()
        try fixture.run("ghcache sync --no-avatars --on-change 'cat >>other'")
        try fixture.run("ghcache sync --no-avatars --on-change 'cat >>delivered'")
        #expect(try readDeliveredLogins() == [firstLogin, secondLogin])
        #expect(try readDeliveredLogins(in: "other") == [secondLogin])
    }

    @Test func failingHookKeepsItsCursorWhileAnotherSucceeds() throws {
        let syncCommand = "ghcache sync --no-avatars --on-change 'test -e ready && cat >>delivered'"
        let departedLogin = try removeTeamMember()
        try fixture.run(syncCommand, expectedStatus: 3)
        try fixture.run("ghcache sync --no-avatars --on-change true; touch ready; " + syncCommand)
        #expect(try readDeliveredLogins() == [departedLogin])
    }

    @Test func changesAreRedeliveredAfterSIGKILLDuringTheHook() throws {
        let departedLogin = try removeTeamMember()
        let syncCommand =
            #"ghcache sync --no-avatars --on-change 'if test -e ready; then cat >>delivered; else kill -9 $PPID; fi'"#
        try fixture.run(syncCommand + "; exit", expectedStatus: 128 + SIGKILL)
        try fixture.run("touch ready; " + syncCommand)
        #expect(try readDeliveredLogins() == [departedLogin])
    }

    @Test(arguments: [
        "yes | head -c 3000000", "ghcache sync --quiet && ghcache status", "exec <&-; printf \"\\033[2J\"",
    ])
    func hookOutputIsTruncatedAndSanitized(command: String) throws {
        _ = try removeTeamMember()
        let standardError = try fixture.run(
            "GHCACHE_ON_CHANGE='export GHCACHE_TOKEN=hook-token; \(command)' ghcache sync --no-avatars"
        )
        .standardError
        #expect(standardError.utf8.count < 20_000)
        #expect(!standardError.contains("\u{1B}"))
    }

    @Test func daemonLogsADepartureAndRunsTheHook() throws {
        let departedLogin = try removeTeamMember()
        let (log, writer) = try File.makePipe(named: "log")
        let daemon = try fixture.spawn(
            [CLIFixture.executablePath, "daemon", "--no-avatars", "--on-change", "wc -l | sed s/^/lines=/"],
            errors: writer)
        defer { daemon.sendSignal(SIGKILL) }
        #expect(try log.read(until: "lines=1").contains("@\(departedLogin) left acme/core"))
    }
}
