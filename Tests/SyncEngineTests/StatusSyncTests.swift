import Concurrency
import FakeGitHub
import GitHub
import Model
import Queries
import Query
import Store
import SyncEngine
import TestSupport
import Testing

@SyncActor @Suite struct StatusSyncTests {
    private let fixture: SyncFixture
    /// A member of both `org:acme` and `team:acme/core`.
    private let memberID = FakeServerState.memberID

    init() throws { fixture = try SyncFixture { $0.memberCount = 250 } }

    private func setBusy(_ isBusy: Bool, _ ids: [Int]) {
        fixture.github.updateState { serverState in
            let status = isBusy ? FakeStatus(message: "Away", isBusy: true) : nil
            for id in ids { serverState.updateAccount(id) { $0.status = status } }
        }
    }

    private func readBusyValue() throws -> Bool? {
        try #require(try fixture.reader.findAccount(id: memberID)).isBusyIfKnown(at: fixture.clock.now)
    }

    @Test(arguments: ["org:acme", "team:acme/core"], [true, false])
    func statusIsRefreshedForOnePointWhenNoProfileIsDue(source: String, isBusy: Bool) async throws {
        setBusy(!isBusy, [memberID])
        try await fixture.sync(source)
        setBusy(isBusy, [memberID])
        fixture.settings.maxAge = .days(1)
        let report = try await fixture.sync()
        #expect(try readBusyValue() == isBusy)
        #expect(report.spentQuota[.graphql] == 1)
        try fixture.cache.verifySearchIndex()
    }

    @Test(arguments: [100, 25])
    func everyPageOfStatusesIsFetched(maxBatchSize: Int) async throws {
        try await fixture.sync("org:acme")
        let memberIDs = fixture.listServerMembers(.members).sorted()
        setBusy(true, memberIDs)
        fixture.github.updateOptions { $0.maxGraphQLBatchSize = maxBatchSize }
        fixture.settings.maxAge = .days(1)
        try await fixture.sync()
        #expect(try fixture.queryCachedIDs("is:busy") == memberIDs)
    }

    @Test func statusesAreNotRequestedWhenEveryProfileIsFetched() async throws {
        try await fixture.sync("org:acme")
        try await fixture.sync()
        #expect(fixture.github.requestLog.map(\.request.accountIDs.count).reduce(0, +) == 250)
        #expect(!fixture.github.requestLog.contains { $0.request.kind == .graphql && $0.request.accountIDs.isEmpty })
    }

    @Test func tokenWithReducedVisibilityDoesNotClearStatusOfPrivateMember() async throws {
        let publicIDs = fixture.listServerMembers(.publicMembers)
        let privateID = try #require(fixture.listServerMembers(.members).first { !publicIDs.contains($0) })
        setBusy(true, [privateID])
        try await fixture.sync("org:acme")
        fixture.setToken("weak")
        fixture.settings.maxAge = .days(1)
        try await fixture.sync()
        #expect(try fixture.queryCachedIDs("is:busy").contains(privateID))
    }

    @Test(arguments: [Duration.zero, .days(1)])
    func fallbackToRESTMakesStatusUnknown(maxAge: Duration) async throws {
        setBusy(true, [memberID])
        try await fixture.sync("team:acme/core")
        fixture.github.updateOptions { $0.isGraphQLDisabled = true }
        fixture.settings.maxAge = maxAge
        #expect(try await fixture.sync().isComplete)
        #expect(try readBusyValue() == nil)
        #expect(try fixture.queryCachedIDs("-is:busy").contains(memberID))
    }

    @Test func explicitRESTKeepsLastStatus() async throws {
        setBusy(true, [memberID])
        try await fixture.sync("team:acme/core")
        setBusy(false, [memberID])
        fixture.settings.usesGraphQL = false
        try await fixture.sync()
        #expect(try readBusyValue() == true)
    }

    @Test func withoutTokenStatusIsUnknownOnlyForUsers() async throws {
        fixture.setToken(nil)
        try await fixture.sync("users:3")
        let accounts = try fixture.reader.fetchAccounts(ids: [FakeServerState.viewerID, FakeServerState.organizationID])
        #expect(accounts.map { $0.isBusyIfKnown(at: fixture.clock.now) } == [nil, false])
    }
}
