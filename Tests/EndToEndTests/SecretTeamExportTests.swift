import FakeGitHub
import Testing

@Suite struct SecretTeamExportTests {
    private static let notice = "Secret teams were left out."

    private let fixture: CLIFixture

    init() throws { fixture = try CLIFixture() }

    /// The sync time is removed, because it is the only part of an export that may differ between the two caches.
    @Test(arguments: ["org:acme 'team:acme/*'", "'team:acme/*'"])
    func exportEqualsThatOfACacheWithoutTheSecretTeam(sources: String) throws {
        try fixture.run("ghcache sync \(sources) --no-avatars")
        fixture.github.updateState { $0.deleteTeam("security") }
        try fixture.run("ghcache sync \(sources) --no-avatars --db public.db")
        let queries = [
            "", "--group-by team", "--group-by source", "--group-by role", "'team:acme/*'", "role:maintainer",
            "'-team:acme/p*' --group-by team",
        ]
        for query in queries {
            let exports = try ["cache.db", "public.db"].map { path in
                try fixture.run(
                    """
                    set -e -o pipefail; ghcache export html \(query) --db \(path) -o - | sed 's/Synced [^<]*//'
                    ghcache export wall \(query) --db \(path) -o wall.md; cat wall.md
                    """
                ).standardOutput
            }
            let isEqual = exports[0] == exports[1]
            #expect(isEqual, "\(query)")
        }
    }

    @Test func avatarExportOfAPatternOmitsSecretMembers() throws {
        try fixture.run("ghcache sync 'team:acme/*'")
        let result = try fixture.run("ghcache export avatars 'team:acme/sec*' -o avatars", expectedStatus: 1)
        #expect(result.standardError.contains(Self.notice))
    }

    @Test(arguments: ["team:acme/security", "team:ACME/Security OR team:acme/core", "org:acme --include-secret-teams"])
    func secretTeamIsExportedOnRequest(arguments: String) throws {
        try fixture.run("ghcache sync org:acme 'team:acme/*' --no-avatars")
        let result = try fixture.run("ghcache export html \(arguments) --group-by team -o -")
        let hasSection = result.standardOutput.contains("id=\"acme/security\"")
        #expect(hasSection)
        #expect(!result.standardError.contains(Self.notice))
    }

    @Test func noticeIsPrintedOnlyIfASecretTeamAffectsTheExport() throws {
        try fixture.run("ghcache sync org:acme 'team:acme/*' --no-avatars")
        let expectsNoticeByQuery: KeyValuePairs = [
            "org:acme --group-by team": true, "org:acme '-team:acme/*'": true, "role:maintainer": true,
            "org:acme": false, "team:acme/platform --group-by team": false,
        ]
        for (query, expectsNotice) in expectsNoticeByQuery {
            let message = try fixture.run("ghcache export html \(query) -o people.html").standardError
            #expect(message.contains(Self.notice) == expectsNotice, "\(query)")
        }
    }
}
