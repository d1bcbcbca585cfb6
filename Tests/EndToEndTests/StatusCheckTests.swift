import FakeGitHub
import Model
import TestSupport
import Testing

@Suite struct StatusCheckTests {
    private let fixture: CLIFixture

    init() throws { fixture = try CLIFixture() }

    @Test func healthyCachePassesWithoutOutput() throws {
        try fixture.run("ghcache sync team:acme/core --no-avatars")
        #expect(try fixture.run("ghcache status --check").standardOutput == "")
    }

    @Test func missingCacheFails() throws {
        #expect(try fixture.run("ghcache status --check", expectedStatus: 3).lines.count == 1)
    }

    @Test func cacheWithoutSourcesFails() throws {
        let cache = try CacheFixture()
        let lines = try fixture.run("ghcache status --check --db \(cache.cache.path)", expectedStatus: 3).lines
        #expect(lines == ["No source is tracked. Run: ghcache sync SOURCE"])
    }

    @Test func eachOutdatedSourceHasOneLine() throws {
        let cache = try CacheFixture()
        try cache.addAccounts([.mona], to: "org:acme", at: .now - .days(3))
        try cache.addAccounts([.mona], to: "org:globex", at: .now)
        let command = "ghcache status --check --db \(cache.cache.path)"
        let expectedLine = "org:acme: Last synced 3 days ago; the maximum age is 1 day."
        #expect(try fixture.run(command, expectedStatus: 3).lines == [expectedLine])
        try fixture.run(command + " --max-age 7d")
    }

    @Test func failingListFails() throws {
        let cache = try CacheFixture()
        try cache.addAccounts([.mona], to: "org:acme", at: .now)
        try cache.updateList("org:acme") { try $0.markListFailed($1.id, problem: .invalidRows, at: .now) }
        let lines = try fixture.run("ghcache status --check --db \(cache.cache.path)", expectedStatus: 3).lines
        #expect(lines.first?.hasPrefix("org:acme: The response had missing or invalid rows") == true)
    }

    @Test func rejectedTokenFailsUntilASyncSucceeds() throws {
        try fixture.run("ghcache sync team:acme/core --no-avatars")
        try fixture.run("GHCACHE_TOKEN=bad ghcache sync", expectedStatus: 4)
        try fixture.run("ghcache status --check", expectedStatus: 3)
        try fixture.run("ghcache sync --no-avatars && ghcache status --check")
    }

    @Test func syncVariableDoesNotSetTheMaximumAge() throws {
        try fixture.run("ghcache sync team:acme/core --no-avatars && GHCACHE_MAX_AGE=0s ghcache status --check")
    }

    @Test func maximumAgeRequiresCheck() throws { try fixture.run("ghcache status --max-age 1d", expectedStatus: 2) }
}
