import FakeGitHub
import Testing

@Suite struct QueryOptionTests {
    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        try fixture.run("ghcache sync 'team:acme/*' --no-avatars")
    }

    @Test func countListsTeamsWithoutMatches() throws {
        let result = try fixture.run("ghcache query team:acme/platform qqqq --group-by team --count")
        #expect(result.lines == ["acme/platform\t0", "acme/platform-storage\t0"])
    }

    @Test func listAfterJSONSelectsTheFieldsOfCounts() throws {
        let result = try fixture.run("ghcache query user:mona --count --json count,section")
        #expect(result.standardOutput.contains(#"{"count":1,"section":"user:mona"}"#))
    }

    @Test func mistypedFieldListAfterJSONIsReported() throws {
        #expect(try fixture.run("ghcache query --json login,nmae").standardError.contains("read as a search term"))
    }

    @Test func periodThatContainsNowMeansThePresent() throws {
        let result = try fixture.run("ghcache query team:acme/core --at $(date +%Y)")
        #expect(try result.lines == fixture.run("ghcache query team:acme/core").lines)
    }

    @Test func futurePeriodIsAUsageError() throws {
        #expect(try fixture.run("ghcache query --at 9000", expectedStatus: 2).standardError.contains("in the future"))
    }

    @Test func pageHasACardForEachMemberOfASectionWithANegatedRole() throws {
        let login = try fixture.findMember(at: 1, of: .team("design")).login
        fixture.github.updateState { $0.addMember(FakeServerState.viewerID, to: .team("design")) }
        try fixture.run("ghcache sync --no-avatars")
        let page = try fixture.run(
            "ghcache export html user:mona OR user:\(login) -role:maintainer --group-by team -o -")
        let hasCard = page.standardOutput.contains("id=\"@mona\"")
        #expect(hasCard)
    }
}
