import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import SyncEngine
import TestSupport
import Testing

@SyncActor @Suite struct CredentialIdentityTests {
    /// Removes 100 of the organization's 150 members, syncs with `token`, and returns the number of recorded changes.
    private func countChangesAfterMassDeparture(_ fixture: SyncFixture, token: String) async throws -> Int {
        let keptIDs = [FakeServerState.viewerID, FakeServerState.memberID]
        let leavingIDs = fixture.listServerMembers(.members).filter { !keptIDs.contains($0) }.prefix(100)
        fixture.github.updateState { state in
            for id in leavingIDs { state.removeMember(id, from: .members) }
        }
        fixture.setToken(token)
        try await fixture.sync()
        return try fixture.readHistory().count
    }

    @Test(arguments: [
        ("secret", "rotated", 100), ("ghs_app1", "ghs_app2", 100), ("secret", "member", 0), ("secret", "narrow", 0),
        ("secret", "ghs_app", 0), ("ghs_app", "ghs_actions", 0),
    ])
    func massDepartureIsRecordedOnlyForTheSameIdentity(firstToken: String, secondToken: String, expectedCount: Int)
        async throws
    {
        let fixture = try SyncFixture { $0.tokenScopes["narrow"] = "read:org" }
        fixture.setToken(firstToken)
        try await fixture.sync("org:acme")
        #expect(try await countChangesAfterMassDeparture(fixture, token: secondToken) == expectedCount)
    }

    @Test func listStoredWithATokenDigestTrustsTheSameToken() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("org:acme")
        let listID = try fixture.findList("org:acme").id
        try fixture.cache.write { writer in
            try writer.setText(for: .credentialIdentity, to: nil)
            try writer.markSynced(
                listID, note: nil, credentialKey: fixture.settings.credential?.digest, at: fixture.clock.now)
        }
        #expect(try await countChangesAfterMassDeparture(fixture, token: "secret") == 100)
    }

    @Test func tokenWhoseScopesWereEditedIsNotTrusted() async throws {
        let fixture = try SyncFixture()
        try await fixture.sync("org:acme")
        fixture.github.updateOptions { $0.tokenScopes["secret"] = "read:org" }
        #expect(try await countChangesAfterMassDeparture(fixture, token: "secret") == 0)
    }

    @Test func viewerIsRequestedOnceForEachUserToken() async throws {
        let fixture = try SyncFixture()
        var requestCounts: [Int] = []
        for token in ["secret", "secret", "rotated", "ghs_app"] {
            fixture.setToken(token)
            try await fixture.sync("team:acme/core")
            requestCounts.append(fixture.github.requestLog.count { $0.request.path == "/user" })
        }
        #expect(requestCounts == [1, 0, 1, 0])
    }

    @Test func syncProceedsIfTheViewerIsUnavailable() async throws {
        let fixture = try SyncFixture()
        fixture.github.setInterceptor { $0.path == "/user" ? .respondWithError(403, "Forbidden") : .serve }
        try await fixture.sync("org:acme")
        #expect(try await countChangesAfterMassDeparture(fixture, token: "rotated") == 0)
    }
}

@SyncActor @Suite struct TokenExpiryTests {
    private let expiresAt = Timestamp.sample + .days(10)
    private let fixture: SyncFixture

    init() throws {
        let expiryTime = Double(expiresAt.milliseconds / 1000)
        fixture = try SyncFixture { $0.tokenExpiryTimes["secret"] = expiryTime }
    }

    private var warningCount: Int { fixture.events.count { if case .tokenExpiring = $0 { true } else { false } } }

    @Test func syncWarnsFromAWeekBeforeTheExpiry() async throws {
        try await fixture.sync("team:acme/core")
        #expect(try fixture.reader.fetchTimestamp(for: .tokenExpiresAt) == expiresAt)
        #expect(warningCount == 0)
        fixture.clock.advance(by: .days(3))
        try await fixture.sync()
        #expect(warningCount == 1)
    }

    @Test(arguments: ["rotated", nil])
    func expiryIsClearedWithTheToken(nextToken: String?) async throws {
        try await fixture.sync("followers:mona")
        fixture.setToken(nextToken)
        fixture.settings.isAnonymous = nextToken == nil
        try await fixture.sync()
        #expect(try fixture.reader.fetchTimestamp(for: .tokenExpiresAt) == nil)
    }

    @Test func expiryOfARenewableTokenIsNotStored() async throws {
        fixture.setTokenCommand("echo secret")
        try await fixture.sync("team:acme/core")
        #expect(try fixture.reader.fetchTimestamp(for: .tokenExpiresAt) == nil)
    }

    @Test func daemonWarnsOnceADay() async throws {
        fixture.clock.advance(by: .days(4))
        let warningCounter = AtomicCounter()
        let passCounter = AtomicCounter()
        let callbacks = Daemon.Callbacks(
            openCache: { fixture.cache }, makeSettings: { fixture.settings },
            onEvent: { if case .tokenExpiring = $0 { _ = warningCounter.increment() } },
            onPassEnded: { _ in
                if passCounter.increment() == 6 { withUnsafeCurrentTask { $0?.cancel() } }
                return ""
            })
        let daemon = Daemon(
            sources: [try Source(parsing: "team:acme/core")], interval: .hours(7), callbacks: callbacks,
            clock: fixture.clock, notifier: SystemdNotifier(environment: [:]))
        try await Task { try await daemon.run() }.value
        #expect(warningCounter.increment() - 1 == 2)
    }
}
