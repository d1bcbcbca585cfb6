import FakeGitHub
import FoundationEssentials
import Glibc
import Posix
import TestSupport
import Testing

@Suite struct TokenCommandTests {
    @Test(arguments: ["sync org:acme", "check - --fetch <<<@mona"])
    func failingCommandIsAnAuthenticationError(arguments: String) throws {
        let fixture = try CLIFixture()
        let command = "echo opaque-value; echo vault refused opaque-value >&2; exit 7"
        let result = try fixture.run(
            "GHCACHE_TOKEN= GHCACHE_TOKEN_COMMAND='\(command)' ghcache \(arguments)", expectedStatus: 4)
        #expect(result.standardError.contains(#"status 7: "vault refused [redacted]"."#))
        #expect(fixture.github.stats.requestCount == 0)
    }

    @Test func failingCommandIsShownByStatus() throws {
        let fixture = try CLIFixture()
        try fixture.run("ghcache sync mona")
        try fixture.run("GHCACHE_TOKEN= GHCACHE_TOKEN_COMMAND='echo sealed >&2; false' ghcache sync", expectedStatus: 4)
        #expect(try fixture.run("ghcache status --json").standardOutput.contains("sealed"))
    }

    @Test func gitHubCLISurvivesAnInterruptOfTheProcessGroup() throws {
        let fixture = try CLIFixture()
        try fixture.run("mkfifo gate progress")
        let script = "cd; echo started >progress; read line <gate; echo token; echo note >&2; echo finished >progress"
        try fixture.run("printf '#!/bin/sh\\n%s\\n' '\(script)' >gh; chmod +x gh")
        let gate = try File(path: fixture.home["gate"], flags: O_RDWR)
        let progress = try File(path: fixture.home["progress"], flags: O_RDWR)
        let process = try fixture.spawn(
            ["setsid", CLIFixture.executablePath, "sync"],
            environment: ["GHCACHE_TOKEN": "", "GH_PATH": fixture.home["gh"]])
        try progress.read(until: "started")
        kill(-process.processID, SIGINT)
        #expect(process.waitUntilExit() == 128 + SIGINT)
        try gate.write("go\n")
        try progress.read(until: "finished")
    }

    @Test func syncWarnsOfAnExpiringToken() throws {
        let fixture = try CLIFixture { $0.tokenExpiryTimes["secret-token"] = $0.now() + 86_400 }
        #expect(try fixture.run("ghcache sync mona -q").standardError.contains("token from GHCACHE_TOKEN expires on"))
    }

    @Test func actionsWorkflowChoosesTheServer() throws {
        let fixture = try CLIFixture()
        try fixture.run(
            "GITHUB_ACTIONS=true GITHUB_API_URL=$GHCACHE_API_URL GITHUB_TOKEN=ghs_actions1 https_proxy=$GHCACHE_API_URL "
                + "GHCACHE_API_URL= GHCACHE_TOKEN= ghcache sync mona --no-avatars")
        #expect(Set(fixture.github.requestLog.map(\.request.token)) == ["ghs_actions1"])
    }

    @Test func failingHookIsReportedWhileSIGCHLDIsIgnored() throws {
        let fixture = try CLIFixture()
        let sync = "env --ignore-signal=CHLD ghcache sync team:acme/core --no-avatars --on-change false"
        try fixture.run(sync)
        let member = try fixture.findMember(at: 3, of: .team("core"))
        fixture.github.updateState { $0.removeMember(member.id, from: .team("core")) }
        #expect(try fixture.run(sync, expectedStatus: 3).standardError.contains("exited with status 1"))
    }
}
