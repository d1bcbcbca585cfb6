import FakeGitHub
import Testing

@Suite struct QueryCommandTests {
    private let fixture: CLIFixture

    init() throws { fixture = try CLIFixture() }

    @Test func groupByTeamCountsAndListsEachTeam() throws {
        try fixture.run("ghcache sync org:acme 'team:acme/*' --no-avatars")
        let coreMemberCount = fixture.github.serverState.listMemberIDs(of: .team("core")).count
        let counts = try fixture.run("ghcache query --group-by team --count --excel").lines
        #expect(counts.first == "\u{FEFF}section,count")
        #expect(counts.contains("acme/core,\(coreMemberCount)"))
        let rows = try fixture.run("ghcache query --group-by team --format '{section} {role}'").lines
        #expect(rows.count { $0.hasPrefix("acme/core m") } == coreMemberCount)
    }

    @Test func countIsZeroWithoutMatches() throws {
        try fixture.run("ghcache sync mona --no-avatars")
        #expect(try fixture.run("ghcache query qqqq --count").standardOutput == "qqqq\t0\n")
    }

    @Test func timestampBeforeTheFirstSyncIsAnError() throws {
        try fixture.run("ghcache sync org:acme --no-avatars")
        #expect(
            try fixture.run("ghcache query in:org:acme --at 2001", expectedStatus: 1).standardError.contains(
                "starts on"))
    }

    @Test func repeatedOptionIsAUsageError() throws {
        #expect(
            try fixture.run("ghcache query --sort id --sort name", expectedStatus: 2).standardError.contains(
                "--sort was specified more than once"))
    }

    @Test func queryTermsAreCompleted() throws {
        try fixture.run("ghcache sync 'team:acme/*' --no-avatars")
        #expect(try fixture.run("ghcache __complete 'ghcache query -in:team:acme/'").lines.contains("-in:team:acme/*"))
        #expect(try fixture.run("ghcache __complete 'ghcache query role:o'").lines == ["role:owner"])
    }

    @Test(arguments: ["contributors:acme/monolith", "contributors:acme/*"])
    func unavailableListPrintsAWarning(source: String) throws {
        try fixture.run("ghcache sync 'contributors:acme/*' --no-avatars")
        let warning = "contributors:acme/monolith: The repository's history is too large"
        #expect(try fixture.run("ghcache query 'in:\(source)' --count").standardError.contains(warning))
    }

    @Test func dataOutputOmitsFuzzyMatchesByDefault() throws {
        let (id, login) = try fixture.findMember(at: 3, of: .team("core"))
        fixture.github.updateState { $0.updateAccount(id) { $0.name = "Wilhelmina Quarrystone" } }
        try fixture.run("ghcache sync team:acme/core --no-avatars")
        let result = try fixture.run("ghcache query quarystone --json")
        #expect(result.standardOutput == "[]\n")
        #expect(result.standardError.contains(login))
        #expect(try fixture.run("ghcache query quarystone --similar --fields login").lines == [login])
        #expect(try fixture.run("ghcache query quarystone --list").standardOutput.contains("Similar"))
        #expect(
            try fixture.run("ghcache query quarystone --one --format coauthor", expectedStatus: 1).standardOutput
                .isEmpty)
        #expect(try fixture.run("ghcache query wilhelmina --one --fields login").lines == [login])
    }
}
