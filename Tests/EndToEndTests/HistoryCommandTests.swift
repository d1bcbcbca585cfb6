import FakeGitHub
import Testing

@Suite struct HistoryCommandTests {
    private let fixture: CLIFixture

    init() throws { fixture = try CLIFixture() }

    private func applyAndSync(_ change: (inout FakeServerState) -> Void) throws {
        fixture.github.updateState(change)
        try fixture.run("ghcache sync 'team:acme/*' --no-avatars --max-age 1d")
    }

    private func readChanges(_ operands: String) throws -> [String] {
        try fixture.run("ghcache changes \(operands) --after 0 --format '{kind} {id}'").lines
    }

    @Test func changesOfReusedSlugIncludeDeletedTeam() throws {
        try applyAndSync { $0.createTeam("ops", members: [1]) }
        try applyAndSync { $0.deleteTeam("ops") }
        try applyAndSync { $0.createTeam("ops", members: [3]) }
        #expect(try readChanges("team:acme/ops") == ["left 1", "joined 3"])
    }

    @Test func changesOfReusedSlugIncludeRenamedTeamUntilItsRename() throws {
        try applyAndSync { $0.createTeam("ops") }
        try applyAndSync { $0.addMember(1, to: .team("ops")) }
        try applyAndSync { serverState in
            serverState.renameTeam("ops", to: "legacy")
            serverState.createTeam("ops", members: [3])
        }
        try applyAndSync { $0.removeMember(1, from: .team("legacy")) }
        #expect(try readChanges("team:acme/ops") == ["joined 1", "joined 3"])
    }

    @Test func severalSourcesAndLoginsSelectEachChangeOnce() throws {
        try applyAndSync { _ in }
        try applyAndSync { $0.createTeam("first", members: [1]) }
        try applyAndSync { $0.createTeam("second", members: [3]) }
        try applyAndSync { $0.createTeam("third", members: [1, 3]) }
        #expect(try readChanges("team:acme/first team:acme/second mona") == ["joined 1", "joined 3", "joined 1"])
    }

    @Test func roleIsInJSONButNotInDefaultCSV() throws {
        try applyAndSync { _ in }
        try applyAndSync { $0.setRole(.maintainer, of: 1, in: .team("design")) }
        #expect(try fixture.run("ghcache changes --jsonl").standardOutput.contains(#""role":"maintainer""#))
        #expect(
            try fixture.run("ghcache changes --csv").standardOutput.hasPrefix(
                "at,kind,id,login,source,field,old,new\n"))
    }

    @Test func teamSectionsHaveTheirNamesAtThatTime() throws {
        // The first sync is dated by the server's clock, which makes it a day old.
        fixture.github.updateOptions { $0.clockSkewSeconds = -86_400 }
        try applyAndSync { _ in }
        fixture.github.updateOptions { $0.clockSkewSeconds = 0 }
        try applyAndSync { $0.renameTeam("core", to: "kernel") }
        let command = "ghcache query user:mona --at 1h --group-by team --format '{section}'"
        #expect(try fixture.run(command).lines == ["acme/core"])
    }

    @Test func historyOfCreatedTeamIsCompleteBeforeItsFirstSync() throws {
        try applyAndSync { _ in }
        try applyAndSync { $0.createTeam("ops", members: [1]) }
        #expect(try fixture.run("ghcache changes team:acme/ops --since 30d --csv").standardError == "")
    }

    @Test func newBaselineIsReportedDespiteQuiet() throws {
        try fixture.run("GHCACHE_TOKEN=ghs_actions ghcache sync collaborators:acme/widget --no-avatars")
        let standardError = try fixture.run("ghcache sync --no-avatars --quiet").standardError
        #expect(standardError.contains("collaborators:acme/widget has a new baseline"))
    }

    @Test func checkDoesNotDenyAccessByShortCollaboratorList() throws {
        try fixture.run("GHCACHE_TOKEN=ghs_actions ghcache sync collaborators:acme/widget mona --no-avatars")
        let command = "echo '* @mona' >CODEOWNERS; ghcache check CODEOWNERS --in collaborators:acme/widget"
        #expect(try fixture.run(command, expectedStatus: 3).standardOutput == "")
    }

    @Test func busyIsNullWithoutGraphQL() throws {
        try fixture.run("ghcache sync mona --no-avatars --api rest")
        #expect(try fixture.run("ghcache query -is:busy --jsonl --fields busy").lines == [#"{"busy":null}"#])
    }
}
