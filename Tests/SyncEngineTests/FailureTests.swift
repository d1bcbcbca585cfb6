import Concurrency
import FakeGitHub
import GitHub
import Model
import SQLite
import SyncEngine
import Testing

@testable import Store

@SyncActor @Suite struct FailureTests {
    @Test(arguments: [
        FakeAction.resetConnection, .truncateBody, .respond(status: 502, body: Array("<html>".utf8)),
        .respondWithError(429, "Slow down", headers: ["Retry-After": "30"]),
    ])
    func transientFailuresAreRetried(fault: FakeAction) async throws {
        let fixture = try SyncFixture { $0.followerCount = 250 }
        let counter = AtomicCounter()
        fixture.github.setInterceptor { _ in [2, 5, 9].contains(counter.increment()) ? fault : .serve }
        #expect(try await fixture.sync("followers:mona").isComplete)
        try fixture.expectCacheMatchesServer()
    }

    @Test(arguments: [true, false])
    func secondaryRateLimitBlocksAllRequests(sendsRetryAfter: Bool) async throws {
        let fixture = try SyncFixture()
        let github = fixture.github
        let counter = AtomicCounter()
        fixture.settings.usesGraphQL = false
        github.setInterceptor { _ in
            if counter.increment() == 20 {
                github.imposeSecondaryRateLimit(seconds: 50, sendsRetryAfter: sendsRetryAfter)
            }
            return .serve
        }
        #expect(try await fixture.sync("followers:mona").isComplete)
        #expect((1...4).contains(github.stats.rateLimitedCount))
    }

    @Test(arguments: [-600.0, 600], [true, false])
    func quotaWaitUsesServerClock(skewSeconds: Double, usesGraphQL: Bool) async throws {
        let fixture = try SyncFixture {
            $0.quota = usesGraphQL ? 5 : 50
            $0.clockSkewSeconds = skewSeconds
            $0.followerCount = usesGraphQL ? 300 : 120
        }
        fixture.settings.usesGraphQL = usesGraphQL
        let report = try await fixture.sync("followers:mona", waitsForQuota: true)
        #expect(report.isComplete)
        #expect(report.profiles.totalCount == fixture.listServerMembers().count)
        #expect(fixture.github.stats.rateLimitedCount <= 4)
        #expect(fixture.clock.now - .sample < .hours(4))
        try fixture.expectCacheMatchesServer()
    }

    @Test func exhaustedQuotaKeepsProgressAndBlocksNextSync() async throws {
        let fixture = try SyncFixture()
        fixture.setToken(nil)
        fixture.settings.fetchesAvatars = true
        let report = try await fixture.sync("users:70")
        #expect(report.stopReason?.retryAt != nil)
        #expect(report.profiles.newCount == 59)
        #expect(report.avatars.newCount == 70)
        try await fixture.sync()
        #expect(fixture.github.stats.requestCount == 0)
    }

    @Test func profileBatchSizeShrinksUntilRequestsSucceed() async throws {
        let fixture = try SyncFixture {
            $0.followerCount = 400
            $0.maxGraphQLBatchSize = 20
        }
        try await fixture.sync("followers:mona")
        try fixture.expectCacheMatchesServer()
        #expect(fixture.github.requestLog.count { $0.statusCode == 502 } <= 4)
    }

    @Test(arguments: [true, false])
    func accountThatFailsBatchFallsBackToREST(exceedsResourceLimits: Bool) async throws {
        let fixture = try SyncFixture()
        let failingID = fixture.listServerMembers()[30]
        fixture.github.setInterceptor {
            guard $0.accountIDs.contains(failingID) else { return .serve }
            return exceedsResourceLimits ? .exceedResourceLimits([failingID]) : .respond(status: 502)
        }
        #expect(try await fixture.sync("followers:mona").isComplete)
        try fixture.expectCacheMatchesServer()
    }

    @Test func serverWithoutGraphQLFallsBackToREST() async throws {
        let fixture = try SyncFixture {
            $0.isGraphQLDisabled = true
            $0.isRateLimitDisabled = true
        }
        fixture.settings.endpoint = try Endpoint(parsing: fixture.github.url + "/api/v3")
        #expect(try await fixture.sync("followers:mona").isComplete)
        try fixture.expectCacheMatchesServer()
    }

    @Test func expiredTokenIsNotRetried() async throws {
        let fixture = try SyncFixture()
        fixture.settings.usesGraphQL = false
        let counter = AtomicCounter()
        fixture.github.setInterceptor { _ in
            counter.increment() > 40 ? .respondWithError(401, "Bad credentials") : .serve
        }
        let report = try await fixture.sync("followers:mona")
        #expect(report.stopReason == .tokenRejected(origin: "the test"))
        #expect(fixture.github.stats.requestCount <= 48)
        await #expect(throws: StopReason.tokenRejected(origin: "the test")) { try await fixture.sync() }

        fixture.github.setInterceptor(nil)
        fixture.setToken("fresh")
        #expect(try await fixture.sync().profiles.totalCount == 120 - report.profiles.newCount)
        #expect(report.profiles.newCount > 20)
    }

    @Test func crossHostRedirectIsNotFollowed() async throws {
        let fixture = try SyncFixture()
        let otherHostURL = fixture.github.avatarURL + "/u/1"
        fixture.github.setInterceptor {
            $0.kind == .rest ? .respond(status: 302, headers: ["Location": otherHostURL]) : .serve
        }
        #expect(try await fixture.sync("mona").listFailures.count == 1)
        #expect(!fixture.github.requestLog.contains { $0.request.kind == .avatar })
    }

    @Test(arguments: [FakeAction.sendInfiniteBody, .stall])
    func infiniteOrStalledResponseIsAborted(fault: FakeAction) async throws {
        let fixture = try SyncFixture()
        let counter = AtomicCounter()
        fixture.settings.httpConfiguration.timeoutSeconds = if case .stall = fault { 2 } else { 120 }
        fixture.github.setInterceptor { _ in counter.increment() == 2 ? fault : .serve }
        try await fixture.sync("team:acme/core")
        try await fixture.sync()
        try fixture.expectCacheMatchesServer(of: .team("core"), as: "team:acme/core")
    }

    @Test(arguments: ["followers:mona", "users:all"])
    func repeatedPageAbortsScan(source: String) async throws {
        let fixture = try SyncFixture()
        let page = FakeAction.respond(
            status: 200, headers: ["Link": #"<x>; rel="next""#], body: Array(#"[{"id":3,"login":"a"}]"#.utf8))
        fixture.github.setInterceptor { $0.query["per_page"] == nil ? .serve : page }
        #expect(try await fixture.sync(source).listFailures.count == 1)
        #expect(fixture.github.stats.requestCount < 6)
    }

    @Test func networkOutageStopsSyncAndKeepsCache() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("followers:mona")
        fixture.github.setInterceptor { _ in .resetConnection }
        guard case .unreachable("127.0.0.1", _) = try await fixture.sync().stopReason else { throw CancellationError() }
        try fixture.expectCacheMatchesServer()
    }

    @Test func fullDiskKeepsCommittedData() async throws {
        let fixture = try SyncFixture { $0.followerCount = 400 }
        try await fixture.sync("team:acme/core")
        let database = fixture.cache.database
        try database.execute("PRAGMA max_page_count = \(database.fetchInteger("PRAGMA page_count") + 20)")
        let error = await #expect(throws: SQLiteError.self) { try await fixture.sync("followers:mona") }
        #expect(error?.kind == .diskFull)
        try fixture.expectCacheMatchesServer(of: .team("core"), as: "team:acme/core")

        try database.execute("PRAGMA max_page_count = 1000000")
        try await fixture.sync()
        try fixture.expectCacheMatchesServer()
        #expect(try fixture.readHistory() == [])
    }
}
