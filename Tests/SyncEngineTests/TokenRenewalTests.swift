import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import SyncEngine
import TestSupport
import Testing

extension SyncFixture {
    /// Takes tokens from a shell `command`, in which `$n` is the 1-based number of the run.
    func setTokenCommand(_ command: String) {
        let script = "cd; echo >>runs; n=$(wc -l <runs); " + command
        settings.tokenProvider = TokenProvider(
            endpoint: settings.endpoint,
            environment: ["GHCACHE_TOKEN_COMMAND": script, "HOME": directory.path, "PATH": "/usr/bin:/bin"])
    }

    func countTokenCommandRuns() throws -> Int { try directory.readBytes(of: "runs").count }

    /// Makes the token of each request that satisfies `predicate` expire before that request is served.
    func expireToken(when predicate: @escaping @Sendable (FakeRequest) -> Bool) {
        github.setInterceptor { [github] request in
            if let token = request.token, predicate(request) { github.updateOptions { $0.tokenExpiryTimes[token] = 0 } }
            return .serve
        }
    }
}

@SyncActor @Suite struct TokenRenewalTests {
    @Test func concurrentRequestsShareOneRenewal() async throws {
        let fixture = try SyncFixture { $0.latency = .milliseconds(2) }
        fixture.settings.usesGraphQL = false
        fixture.setTokenCommand("echo secret-$n")
        let counter = AtomicCounter()
        fixture.expireToken { _ in counter.increment() == 40 }
        #expect(try await fixture.sync("followers:mona").isComplete)
        #expect(try fixture.countTokenCommandRuns() == 2)
        #expect(fixture.github.requestLog.count { $0.statusCode == 401 } <= API.maxConcurrentRequests)
        try fixture.expectCacheMatchesServer()
    }

    @Test(arguments: ["secret", "ghs_app"])
    func tokenIsRenewedAsOftenAsItExpires(prefix: String) async throws {
        let fixture = try SyncFixture()
        fixture.settings.usesGraphQL = false
        fixture.setTokenCommand("echo \(prefix)-$n")
        let counter = AtomicCounter()
        fixture.expireToken { _ in counter.increment().isMultiple(of: 25) }
        #expect(try await fixture.sync("org:acme").isComplete)
        #expect(try fixture.countTokenCommandRuns() > 5)
        try fixture.expectCacheMatchesServer(of: .members, as: "org:acme")
    }

    @Test(arguments: ["echo bad", "echo bad-$n"])
    func rejectedTokenIsRenewedOnlyOnce(command: String) async throws {
        let fixture = try SyncFixture()
        fixture.setTokenCommand(command)
        #expect(try await fixture.sync("org:acme").stopReason == .tokenRejected(origin: "GHCACHE_TOKEN_COMMAND"))
        #expect(try fixture.countTokenCommandRuns() == 2)
    }

    @Test func failedRenewalStopsTheSyncWithoutAnonymousRequests() async throws {
        let fixture = try SyncFixture()
        fixture.setTokenCommand("[ $n = 1 ] && echo secret")
        fixture.expireToken { $0.isPage(2) }
        let failure = TokenCommandFailure(origin: "GHCACHE_TOKEN_COMMAND", cause: .exited(status: 1))
        #expect(try await fixture.sync("org:acme").stopReason == .tokenCommandFailed(failure))
        #expect(fixture.github.requestLog.allSatisfy { $0.request.token != nil })
    }

    @Test(arguments: [("secret", "weak"), ("ghs_app", "ghs_actions")])
    func weakerTokenInTheMiddleOfAListRecordsNoChanges(firstToken: String, secondToken: String) async throws {
        let fixture = try SyncFixture()
        fixture.setToken(firstToken)
        try await fixture.sync("org:acme")
        fixture.setTokenCommand("[ $n = 1 ] && echo \(firstToken)-1 || echo \(secondToken)")
        fixture.expireToken { $0.isPage(2) && $0.token == firstToken + "-1" }
        #expect(try await fixture.sync().listFailures.map(\.problem) == [.reducedVisibility])
        #expect(try fixture.readHistory() == [])
        try fixture.expectCacheMatchesServer(of: .members, as: "org:acme")
    }

    @Test func listIsReadFromItsFirstPageAfterTheViewerChanges() async throws {
        let fixture = try SyncFixture()
        fixture.setTokenCommand("[ $n = 1 ] && echo secret || echo member")
        fixture.expireToken { $0.isPage(2) && $0.token == "secret" }
        #expect(try await fixture.sync("followers:mona").isComplete)
        let pageRequests = fixture.github.requestLog.map(\.request).filter { $0.path.hasSuffix("/followers") }
        #expect(pageRequests.first { $0.token == "member" }?.isPage(1) == true)
    }

    @Test func tokenIsFetchedAgainAfterAWaitForQuota() async throws {
        let fixture = try SyncFixture { $0.quota = 100 }
        fixture.settings.usesGraphQL = false
        fixture.setTokenCommand("echo secret-$n")
        #expect(try await fixture.sync("followers:mona", waitsForQuota: true).isComplete)
        #expect(fixture.github.requestLog.last?.request.token == "secret-2")
    }

    @Test func handleLookupRenewsTheToken() async throws {
        let fixture = try SyncFixture()
        fixture.setTokenCommand("echo secret-$n")
        fixture.expireToken { $0.kind == .graphql && $0.token == "secret-1" }
        let syncer = Syncer(cache: fixture.cache, settings: fixture.settings, clock: fixture.clock) { _ in }
        #expect(try await syncer.lookUpHandles(logins: ["mona"], ids: [], teamsOf: []).stopReason == nil)
        #expect(try fixture.countTokenCommandRuns() == 2)
    }

    @Test func avatarsThroughTheAPIRenewTheToken() async throws {
        let fixture = try SyncFixture { $0.isPrivateMode = true }
        fixture.settings.endpoint = try Endpoint(parsing: fixture.github.url + "/api/v3")
        fixture.settings.fetchesAvatars = true
        fixture.setTokenCommand("echo secret-$n")
        fixture.expireToken { $0.path.hasPrefix("/enterprise/avatars") && $0.token == "secret-1" }
        #expect(try await fixture.sync("team:acme/core").isComplete)
        #expect(try fixture.countTokenCommandRuns() == 2)
        try fixture.expectCacheMatchesServer(of: .team("core"), as: "team:acme/core")
    }
}
