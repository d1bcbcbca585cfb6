import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import SyncEngine
import TestSupport
import Testing

/// Tests for differences between servers, token owners and clocks.
@SyncActor @Suite struct ServerTests {
    @Test func serverIdentityIsVerifiedAtNewURL() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("team:acme/core")
        let movedServer = try FakeGitHub()
        let otherServer = try FakeGitHub { $0.seed = 2 }
        defer { for github in [movedServer, otherServer] { github.stop() } }
        fixture.settings.endpoint = try Endpoint(parsing: otherServer.url)
        await #expect(
            throws: SyncPreconditionError.serverMismatch(cached: fixture.github.url, requested: otherServer.url)
        ) {
            try await fixture.sync("org:acme")
        }
        #expect(try fixture.reader.fetchLists().count == 1)
        fixture.settings.endpoint = try Endpoint(parsing: movedServer.url)
        #expect(try await fixture.sync().isComplete)
        #expect(try fixture.readHistory() == [])
    }

    @Test func serverWithoutIDPathsFallsBackToNamePaths() async throws {
        let fixture = try SyncFixture { $0.servesListsByID = false }
        #expect(try await fixture.sync("followers:mona", "org:acme", "team:acme/core").isComplete)
        try fixture.expectCacheMatchesServer(of: .team("core"), as: "team:acme/core")
        fixture.github.updateState { serverState in
            serverState.renameTeam("core", to: "kernel")
            serverState.createTeam("core", members: [1])
        }
        try await fixture.sync("team:acme/core")
        #expect(try fixture.readHistory() == [])
        #expect(try fixture.queryCachedIDs("in:team:acme/core") == fixture.listServerMembers(.team("kernel")).sorted())
    }

    @Test func single401DoesNotRejectToken() async throws {
        let fixture = try SyncFixture()
        let counter = AtomicCounter()
        fixture.github.setInterceptor { _ in
            counter.increment() == 1 ? .respondWithError(401, "Bad credentials") : .serve
        }
        #expect(try await fixture.sync("team:acme/core").isComplete)
    }

    @Test func meResolvesToCurrentTokenOwner() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("followers:@me")
        fixture.setToken("member")
        try await fixture.sync("following:@me")
        try await fixture.sync()
        try fixture.expectCacheMatchesServer(of: .followers(of: FakeServerState.memberID), as: "followers:@me")
        try fixture.expectCacheMatchesServer(of: .following(of: FakeServerState.memberID), as: "following:@me")
        try fixture.expectCacheMatchesServer(as: "followers:mona")
    }

    @Test func explicitlyNamedLoginResolvesToCurrentHolder() async throws {
        let fixture = try SyncFixture()
        let previousHolder = try #require(fixture.github.serverState.findAccount(id: fixture.listServerMembers()[3]))
        try await fixture.sync("user:" + previousHolder.login)
        fixture.github.updateState { $0.deleteAccount(previousHolder.id) }
        let newHolderID = fixture.github.updateState { $0.createAccount(previousHolder.login) }
        try await fixture.sync("user:" + previousHolder.login)
        #expect(try fixture.reader.findAccountID(login: previousHolder.login) == newHolderID)
        #expect(try fixture.readHistory() == ["gone \(previousHolder.id)"])
    }

    @Test func smallQuotaEventuallySyncsEveryList() async throws {
        let fixture = try SyncFixture { $0.anonymousQuota = 10 }
        fixture.setToken(nil)
        let accounts = fixture.listServerMembers().prefix(12).compactMap(fixture.github.serverState.findAccount(id:))
        fixture.github.updateState { serverState in
            for account in accounts { serverState.setMembers(of: .followers(of: account.id), to: []) }
        }
        try fixture.cache.write {
            for account in accounts {
                try $0.trackSource(Source(kind: .followers, target: account.login), origin: .user)
            }
        }
        for _ in 0..<5 {
            try await fixture.sync()
            fixture.clock.advance(by: .minutes(62))
        }
        #expect(try fixture.reader.fetchLists().count { $0.syncedAt != nil } == 12)
    }

    @Test func futureTimestampsAreClampedAfterClockCorrection() async throws {
        let fixture = try SyncFixture {
            $0.quota = 30
            $0.clockSkewSeconds = -365 * 86_400
        }
        fixture.settings.usesGraphQL = false
        fixture.clock.advance(by: .days(365))
        #expect(try await fixture.sync("followers:mona").stopReason?.retryAt != nil)
        fixture.clock.advance(by: .zero - .days(365) + .hours(2))
        fixture.github.updateOptions {
            $0.quota = 5000
            $0.clockSkewSeconds = 0
        }
        #expect(try await fixture.sync().profiles.totalCount == fixture.listServerMembers().count)
        #expect(try #require(fixture.findList("followers:mona").watchedSince) <= fixture.clock.now)
    }

    @Test func errorOnEveryNodeDisablesBatchingWithNotice() async throws {
        let fixture = try SyncFixture()
        fixture.github.setInterceptor { $0.kind == .graphql ? .forbidNodes : .serve }
        #expect(try await fixture.sync("followers:mona").isComplete)
        #expect(fixture.github.requestLog.count { $0.request.kind == .graphql } <= 8)
        #expect(fixture.events.contains { if case .notice(.batchingDisabled) = $0 { true } else { false } })
        try fixture.expectCacheMatchesServer()
    }

    @Test func extraProfileFieldsRecordNoHistoryAndSurviveFallback() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("mona")
        fixture.github.updateState { $0.updateAccount(1) { $0.pronouns = "they/them" } }
        try await fixture.sync()
        fixture.github.updateOptions { $0.unsupportedUserFields = ["pronouns"] }
        fixture.github.updateState { $0.updateAccount(1) { $0.followerCount += 1 } }
        #expect(try await fixture.sync().spentQuota[.core] ?? 0 == 0)
        fixture.settings.usesGraphQL = false
        try await fixture.sync()
        let profile = try fixture.reader.findAccount(id: 1)?.profile
        #expect(profile?.pronouns == "they/them")
        #expect(profile?.topRepositories.isEmpty == false)
        #expect(try fixture.readHistory() == [])
    }

    @Test func failedAvatarIsRetriedInNextSync() async throws {
        let fixture = try SyncFixture()
        fixture.settings.fetchesAvatars = true
        fixture.settings.maxAge = .hours(1)
        fixture.github.setInterceptor { $0.kind == .avatar ? .respond(status: 503) : .serve }
        #expect(try await fixture.sync("mona").avatars.failedCount == 1)
        fixture.github.setInterceptor(nil)
        #expect(try await fixture.sync().avatars.newCount == 1)
    }

    @Test(arguments: [true, false])
    func enterpriseAvatarsAreFetchedWithoutStoringSignatures(isPrivate: Bool) async throws {
        let fixture = try SyncFixture {
            $0.isPrivateMode = isPrivate
            $0.avatarTokenLifetimeSeconds = isPrivate ? nil : 60
        }
        if isPrivate { fixture.settings.endpoint = try Endpoint(parsing: fixture.github.url + "/api/v3") }
        // Sync the profiles first, so that their URL signatures have expired by the time the avatars are fetched.
        try await fixture.sync("team:acme/core")
        fixture.settings.fetchesAvatars = true
        fixture.settings.maxAge = .hours(1)
        try await fixture.sync()
        try fixture.expectCacheMatchesServer(of: .team("core"), as: "team:acme/core")
        fixture.settings.maxAge = .zero
        #expect(try await !fixture.sync().hasChanges)
        #expect(!fixture.github.stats.wasTokenSentToAvatarHost)
        #expect(try !fixture.directory.readBytes(of: "cache.db").contains("token=".utf8))
    }

    @Test(arguments: [true, false])
    func handleLookupStoresNoAccounts(hasToken: Bool) async throws {
        let fixture = try SyncFixture()
        fixture.setToken(hasToken ? "owner" : nil)
        let syncer = Syncer(cache: fixture.cache, settings: fixture.settings, clock: fixture.clock) { _ in }
        let (lookupResult, stopReason) = try await syncer.lookUpHandles(
            logins: ["MONA", "acme", "nobody"], ids: [3, 999_999], teamsOf: ["acme"])
        #expect(lookupResult.accountsByLogin.mapValues { $0?.id } == ["mona": 1, "acme": 2, "nobody": nil])
        #expect(lookupResult.accountsByID.mapValues { $0 != nil } == [1: true, 2: true, 3: true, 999_999: false])
        #expect(lookupResult.teamsByOrganization["acme"]?.isComplete == (hasToken ? true : nil))
        #expect(stopReason == nil)
        #expect(try !fixture.reader.hasAccounts())
    }
}
