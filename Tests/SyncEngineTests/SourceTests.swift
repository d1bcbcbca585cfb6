import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import SyncEngine
import Testing

@SyncActor @Suite struct SourceTests {
    @Test(
        arguments: [
            ("following:@me", FakeList.following()), ("org:ACME", .members), ("team:acme/odd", .team("odd")),
            ("contributors:acme/widget", .contributors), ("stargazers:acme/widget", .stargazers),
        ], [true, false])
    func unchangedSourceCostsNoRESTQuotaAfterFirstSync(source: (String, FakeList), usesGraphQL: Bool) async throws {
        let fixture = try SyncFixture()
        fixture.settings.usesGraphQL = usesGraphQL
        #expect(try await fixture.sync(source.0).isComplete)
        try fixture.expectCacheMatchesServer(of: source.1, as: source.0)
        #expect(fixture.github.stats.peakConcurrency <= 4)
        let secondReport = try await fixture.sync()
        #expect(fixture.github.stats.usedPoints(for: .core) == 0)
        #expect(!secondReport.hasChanges)
        #expect(try fixture.readHistory() == [])
        #expect(try fixture.reader.fetchTotals().pendingProfileCount == 0)
    }

    @Test func firstSyncCostsAtMostOnePointPerTwentyAccounts() async throws {
        let fixture = try SyncFixture { $0.followerCount = 2000 }
        let report = try await fixture.sync("followers:mona")
        let stats = fixture.github.stats
        #expect(report.profiles.newCount == 2000)
        #expect(stats.usedPoints(for: .core) + stats.usedPoints(for: .graphql) <= 100)
        #expect(report.spentQuota == [.core: stats.usedPoints(for: .core), .graphql: stats.usedPoints(for: .graphql)])
    }

    @Test func defaultSourceSyncsAnonymouslyAndIsReplaced() async throws {
        let fixture = try SyncFixture()
        fixture.setToken(nil)
        #expect(try await fixture.sync().profiles.newCount == 50)
        try await fixture.sync("mona")
        #expect(try fixture.reader.fetchLists().map(\.name) == ["user:mona"])
        #expect(try fixture.queryCachedIDs() == [1])
    }

    @Test func topNListRecordsNoMembershipChanges() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("users:120")
        let deletedID = try fixture.queryCachedIDs()[50]
        fixture.github.updateState { $0.deleteAccount(deletedID) }
        try await fixture.sync()
        #expect(try fixture.queryCachedIDs() == fixture.github.serverState.listAccounts().prefix(120).map(\.id))
        #expect(try fixture.readHistory() == ["gone \(deletedID)"])
    }

    @Test func sourceTracksEntityIDAcrossRename() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("followers:mona", "contributors:acme/widget")
        fixture.github.updateState { serverState in
            serverState.renameAccount(1, to: "lisa")
            _ = serverState.createAccount("mona")
            serverState.renameRepository(to: "gadget")
        }
        try await fixture.sync()
        try await fixture.sync("followers:mona", "followers:@me", "contributors:acme/widget")
        #expect(try fixture.reader.fetchLists().map(\.name) == ["followers:lisa", "contributors:acme/gadget"])
        try fixture.expectCacheMatchesServer(as: "followers:@me")
    }

    @Test func failingSourceDoesNotAffectOtherSources() async throws {
        let fixture = try SyncFixture()
        fixture.github.setInterceptor {
            $0.path.hasSuffix("/contributors") ? .respondWithError(403, "The contributor list is too large.") : .serve
        }
        let report = try await fixture.sync("contributors:acme/widget", "org:nobody", "followers:mona")
        #expect(report.listFailures.count == 2)
        #expect(report.stopReason == nil)
        #expect(try fixture.reader.fetchLists().map(\.name) == ["contributors:acme/widget", "followers:mona"])
        try fixture.expectCacheMatchesServer()

        fixture.github.setInterceptor { $0.path.hasSuffix("/contributors") ? .respond(status: 204) : .serve }
        #expect(try await fixture.sync().isComplete)
    }

    @Test func listedAccountWithoutProfileIsNotRefetchedOrGone() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("contributors:acme/widget")
        let id = try #require(try fixture.reader.findAccountID(login: "copilot"))
        try await fixture.sync()
        #expect(!fixture.github.requestLog.contains { $0.request.path == "/user/\(id)" })
        #expect(try fixture.reader.findAccount(id: id)?.isGone == false)
    }

    @Test func forgottenAccountIsExcludedUntilExplicitlyNamed() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("followers:mona")
        let account = try #require(fixture.github.serverState.findAccount(id: fixture.listServerMembers()[3]))
        try fixture.cache.write { try $0.forgetAccount(account.id) }
        fixture.setToken("another")
        try await fixture.sync()
        #expect(try fixture.reader.findAccount(id: account.id) == nil)
        try await fixture.sync("user:" + account.login)
        try fixture.expectCacheMatchesServer()
        #expect(try fixture.readHistory() == [])
    }

    @Test func syncWithoutPreviouslyUsedTokenIsRejected() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("mona")
        fixture.setToken(nil)
        await #expect(throws: SyncPreconditionError.tokenNoLongerAvailable) { try await fixture.sync() }
    }
}
