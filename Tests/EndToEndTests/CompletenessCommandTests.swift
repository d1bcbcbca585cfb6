import FakeGitHub
import Model
import TestSupport
import Testing

@Suite struct CompletenessCommandTests {
    private static let resultCommands = [
        "query --csv", "query --count", "query --grid", "show mona", "show mona --json", "changes", "changes --csv",
        "export html -o people.html", "export wall -o wall.svg", "export avatars -o avatars",
    ]

    private let fixture: CLIFixture

    init() throws { fixture = try CLIFixture() }

    @Test func completeResultsHaveNoWarning() throws {
        try fixture.run("ghcache sync org:acme 'team:acme/*' --no-avatars")
        for command in Self.resultCommands {
            #expect(try !fixture.run("ghcache " + command).standardError.contains("Warning"), "\(command)")
        }
    }

    @Test func everyCommandReportsAPartialList() throws {
        try fixture.run("GHCACHE_TOKEN=weak ghcache sync org:acme --no-avatars")
        for command in Self.resultCommands {
            let warnings = try fixture.run("ghcache " + command).standardError
            #expect(warnings.contains("Warning: org:acme: Only public members"), "\(command)")
        }
    }

    @Test func exportedPageShowsTheGap() throws {
        try fixture.run("GHCACHE_TOKEN=weak ghcache sync org:acme --no-avatars")
        let page = try fixture.run("ghcache export html -o -").standardOutput
        #expect(page.contains("This page may be incomplete:</b> only public members are listed."))
    }

    @Test(arguments: ["query --tsv", "query --count", "export wall -o -"])
    func unsupportedResultIsPrintedAndExitsWithThree(command: String) throws {
        try fixture.run("GHCACHE_TOKEN=member ghcache sync org:acme 'team:acme/*' --no-avatars")
        let commandLine = "ghcache \(command) in:org:acme '-in:team:acme/*'"
        let output = try fixture.run(commandLine, expectedStatus: 3).standardOutput
        #expect(!output.isEmpty)
        #expect(try fixture.run(commandLine + " --allow-unknown").standardOutput == output)
    }

    @Test func staleResultNamesTheOldestSource() throws {
        let cache = try CacheFixture()
        try cache.addAccounts([.mona], to: "org:acme", at: .now - .days(200))
        try cache.addAccounts([.makeSample(2, "other")], to: "followers:mona", at: .now)
        let warnings = try fixture.run("ghcache query --db \(cache.cache.path)").standardError
        #expect(warnings.contains("org:acme was last synced 200 days ago"))
    }

    @Test func pastResultNamesTheSyncThatItDescribes() throws {
        let cache = try CacheFixture()
        try cache.addAccounts([.mona], to: "org:acme", at: Timestamp(seconds: 1_700_000_000))
        try cache.addAccounts([.mona], to: "org:acme", at: .now)
        let result = try fixture.run("TZ=UTC ghcache query --at 5d --db \(cache.cache.path)", expectedStatus: 3)
        #expect(result.standardError.contains("14 November 2023, 22:13"))
    }

    @Test func resultReportsAFailingSync() throws {
        try fixture.run("ghcache sync team:acme/core --no-avatars")
        try fixture.run("GHCACHE_TOKEN=bad ghcache sync", expectedStatus: 4)
        #expect(try fixture.run("ghcache query").standardError.contains("the last sync failed"))
    }

    @Test(arguments: ["language:go", "is:busy", "--group-by language"])
    func fieldThatOnlyGraphQLProvidesIsReportedUntilItIsFetched(terms: String) throws {
        try fixture.run("ghcache sync team:acme/core --api rest --no-avatars")
        #expect(try fixture.run("ghcache query " + terms).standardError.contains("is unknown for some accounts"))
        try fixture.run("ghcache sync --no-avatars")
        #expect(try fixture.run("ghcache query " + terms).standardError == "")
    }

    /// Returns a time at which `acme/design` was still visible. The team then becomes secret, and a member's sync retires it.
    private func retireTeamThatBecameSecret() throws -> String {
        try fixture.run("ghcache sync org:acme 'team:acme/*' --no-avatars")
        let timestamp = try fixture.run("date -u +%FT%T.%3NZ").lines[0]
        fixture.github.updateState { state in
            state.removeMember(FakeServerState.memberID, from: .team("design"))
            state.setSecret(true, team: "design")
        }
        try fixture.run("GHCACHE_TOKEN=member ghcache sync 'team:acme/*' --accept-departures --no-avatars")
        return timestamp
    }

    @Test func pastExportOmitsATeamThatMayHaveBecomeSecret() throws {
        let command = "ghcache export html org:acme --group-by team -o - --at " + (try retireTeamThatBecameSecret())
        #expect(try !fixture.run(command).standardOutput.contains("acme/design"))
        #expect(try fixture.run(command + " --include-secret-teams").standardOutput.contains("acme/design"))
    }

    @Test func changesOfAHiddenTeamHaveAWarning() throws {
        _ = try retireTeamThatBecameSecret()
        #expect(try fixture.run("ghcache changes team:acme/design").standardError.contains("Hidden from the token"))
    }
}
