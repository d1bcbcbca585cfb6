import FakeGitHub
import Testing

@Suite(.serialized) struct UntrackCommandTests {
    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        try fixture.run("ghcache sync team:acme/core --no-avatars")
        let departedID = try fixture.findMember(at: 1, of: .team("core")).id
        fixture.github.updateState { $0.removeMember(departedID, from: .team("core")) }
        try fixture.run("ghcache sync --no-avatars")
    }

    @Test func historyIsNotErasedWithoutConfirmation() throws {
        #expect(try fixture.run("ghcache untrack team:acme/core", expectedStatus: 2).standardError.contains("--yes"))
        #expect(try fixture.run("ghcache changes --format '{kind}'").lines == ["left"])
    }

    @Test func pastMembershipsAloneRequireConfirmation() throws {
        try fixture.run("sqlite3 cache.db 'DELETE FROM history'")
        try fixture.run("ghcache untrack team:acme/core", expectedStatus: 2)
    }

    @Test func erasedHistoryIsReported() throws {
        let standardError = try fixture.run("ghcache untrack team:acme/core --yes").standardError
        #expect(standardError.contains("Erased 1 change and 1 past membership"))
    }
}
