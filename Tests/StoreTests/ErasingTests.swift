import Model
import Store
import TestSupport
import Testing

@Suite struct ErasingTests {
    @Test func erasingAListKeepsAccountsThatAreInAnotherList() throws {
        let fixture = try CacheFixture([.mona, .makeSample(2, "hubot")])
        try fixture.addAccounts([.mona], to: "followers:hubot")
        let erasedCount = try fixture.cache.write {
            try $0.eraseList($0.trackSource(Source(parsing: "org:acme"), origin: .user))
        }
        #expect(erasedCount == 1)
        #expect(try fixture.searchLogins("") == ["mona"])
        #expect(try fixture.searchLogins("hubot") == [])
        #expect(try fixture.reader.findAccount(id: 2) == nil)
    }

    @Test func purgeRemovesAllBytesOfAForgottenAccount() throws {
        let fixture = try makeFixtureWithForgottenAccount()
        for fileName in try fixture.directory.listFileNames() {
            let bytes = try fixture.directory.readBytes(of: fileName)
            let remainingFragments = ["uokka", "ylophone", "eppelin"].filter { bytes.contains($0.utf8) }
            #expect(remainingFragments == [], "\(fileName)")
        }
    }

    @Test func forgottenAccountIsNotAddedAgain() throws {
        let fixture = try makeFixtureWithForgottenAccount()
        try fixture.addAccounts([makeAccountToForget(bio: "back")], to: "org:acme", at: .sample + .hours(2))
        #expect(try fixture.reader.findAccount(id: 7) == nil)
        #expect(try fixture.reader.countListedAccounts() == 291)
    }

    private func makeAccountToForget(bio: String) -> Account { .makeSample(7, "quokka") { $0.bio = bio } }

    /// Returns a cache of 291 accounts from which account 7, which had a history entry, was forgotten and purged.
    private func makeFixtureWithForgottenAccount() throws -> CacheFixture {
        let otherAccounts: [Account] = (10...300).map { .makeSample($0, "u\($0)") }
        let fixture = try CacheFixture(otherAccounts + [makeAccountToForget(bio: "xylophone")])
        try fixture.addAccounts([makeAccountToForget(bio: "zeppelin")], to: "org:acme", at: .sample + .hours(1))
        try fixture.cache.write { try $0.forgetAccount(7) }
        try fixture.cache.purgeDeletedData()
        return fixture
    }
}
