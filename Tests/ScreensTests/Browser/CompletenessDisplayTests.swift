import Model
import Screens
import Store
import TerminalUI
import TestSupport
import Testing

@Suite struct CompletenessDisplayTests {
    private func makeFixtureWithFailedSync(width: Int) throws -> BrowserFixture {
        var fixture = try BrowserFixture(accountCount: 3, size: Size(width: width, height: 12))
        let problem = SyncProblem(stopReason: .tokenRejected(origin: "GH_TOKEN"))
        try fixture.cacheFixture.cache.write { try $0.setJSON(for: .syncProblem, to: problem) }
        fixture.sendEvent(.cacheChanged)
        return fixture
    }

    @Test func failedSyncIsShownBesideTheSearchLine() throws {
        #expect(try makeFixtureWithFailedSync(width: 70).screenLines[1].hasSuffix("! the last sync failed"))
    }

    @Test func narrowTerminalTruncatesTheWarning() throws {
        #expect(try makeFixtureWithFailedSync(width: 24).screenLines[1] == "/ to search  ! the last…")
    }

    @Test func titleBarShowsTheAgeOfTheOldestSource() throws {
        var fixture = try BrowserFixture(accountCount: 3)
        try fixture.cacheFixture.addAccounts([.makeSample(9, "old")], to: "org:acme", at: .sample - .days(200))
        fixture.sendEvent(.cacheChanged)
        #expect(fixture.screenLines[0].hasSuffix("synced 200 days ago"))
    }

    @Test func titleBarDistinguishesOldProfilesFromCurrentLists() throws {
        var fixture = try BrowserFixture(accountCount: 3)
        try fixture.cacheFixture.addAccounts([.makeSample(9, "old")], to: "followers:mona", at: .sample - .hours(23))
        try fixture.cacheFixture.addAccounts([], to: "followers:mona")
        fixture.sendEvent(.cacheChanged)
        #expect(fixture.screenLines[0].hasSuffix("synced 23 hours ago  (lists just now)"))
    }
}
