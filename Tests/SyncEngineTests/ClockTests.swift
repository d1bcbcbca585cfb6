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

@SyncActor @Suite struct ClockTests {
    private let fixture: SyncFixture

    init() throws { fixture = try SyncFixture() }

    /// Removes a member of `team:acme/core` on the server, syncs, and returns the timestamp of the departure.
    private func recordDeparture() async throws -> Timestamp {
        let id = fixture.listServerMembers(.team("core"))[2]
        fixture.github.updateState { $0.removeMember(id, from: .team("core")) }
        try await fixture.sync()
        return try #require(try fixture.reader.findLastChange()).timestamp
    }

    @Test(arguments: [-30, 30])
    func changesFollowServerClock(shiftDays: Int) async throws {
        try await fixture.sync("team:acme/core")
        fixture.shiftLocalClock(by: .days(shiftDays))
        #expect(try await recordDeparture() == fixture.serverTime)
        #expect(fixture.notices == [.clockMismatch(isLocalClockAhead: shiftDays > 0)])
    }

    @Test(arguments: [-30, 30], ["team:acme/core", "users:5", "user:mona"])
    func firstSyncFollowsServerClock(shiftDays: Int, source: String) async throws {
        fixture.shiftLocalClock(by: .days(shiftDays))
        try await fixture.sync(source)
        let list = try fixture.findList(source)
        let timestamps = [list.watchedSince, list.syncedAt, try fixture.reader.findAccount(id: 1)?.syncedAt]
        #expect(Set(timestamps) == [fixture.serverTime])
    }

    @Test func pastMembersAreUnaffectedByClockThatRunsBehind() async throws {
        try await fixture.sync("team:acme/core")
        let expectedIDs = fixture.listServerMembers(.team("core"))
        let checkpoint = fixture.makeCheckpoint()
        fixture.shiftLocalClock(by: .days(-30))
        _ = try await recordDeparture()
        #expect(try fixture.queryPastIDs("in:team:acme/core", at: checkpoint) == expectedIDs)
    }

    @Test func changesDoNotGoBackwardsWhenClockIsSetBackWithinTolerance() async throws {
        try await fixture.sync("team:acme/core")
        let firstTimestamp = try await recordDeparture()
        fixture.shiftLocalClock(by: .minutes(-4))
        #expect(try await recordDeparture() > firstTimestamp)
    }

    @Test func changesDoNotGoBackwardsWhenServerClockIsSetBack() async throws {
        try await fixture.sync("team:acme/core")
        let firstTimestamp = try await recordDeparture()
        fixture.github.updateOptions { $0.clockSkewSeconds = -86_400 }
        #expect(try await recordDeparture() > firstTimestamp)
    }

    @Test func clockThatIsCorrectedDuringPassLeavesEarlierChangesIntact() async throws {
        try await fixture.sync("team:acme/core")
        let firstTimestamp = try await recordDeparture()
        fixture.shiftLocalClock(by: .days(-30))
        let counter = AtomicCounter()
        fixture.github.setInterceptor { [clock = fixture.clock, github = fixture.github] _ in
            guard counter.increment() == 1 else { return .serve }
            clock.advance(by: .days(30))
            github.updateOptions { $0.clockSkewSeconds = 0 }
            return .serve
        }
        _ = try await recordDeparture()
        #expect(try fixture.readChanges().map(\.timestamp) == [firstTimestamp, fixture.serverTime])
    }

    @Test(arguments: [-30, 30])
    func maxAgeAppliesWhileClockStaysWrong(shiftDays: Int) async throws {
        fixture.shiftLocalClock(by: .days(shiftDays))
        fixture.settings.maxAge = .hours(1)
        try await fixture.sync("team:acme/core")
        #expect(try await fixture.sync().profiles.totalCount == 0)
    }

    @Test func timestampsAreClampedAfterBothClocksWereAhead() async throws {
        fixture.clock.advance(by: .days(365))
        try await fixture.sync("team:acme/core")
        fixture.clock.advance(by: .days(-365))
        #expect(try await recordDeparture() == fixture.clock.now)
        #expect(try fixture.findList("team:acme/core").watchedSince == fixture.clock.now)
    }
}
