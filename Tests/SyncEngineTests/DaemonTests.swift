import Concurrency
import FakeGitHub
import GitHub
import Model
import Store
import TestSupport
import Testing

@testable import SyncEngine

@SyncActor @Suite struct DaemonTests {
    /// Runs a daemon for `passCount` passes. `afterPass` receives the 1-based number and the outcome of each pass.
    private func runDaemon(
        _ fixture: SyncFixture, source: String = "followers:mona", passCount: Int,
        afterPass: @escaping @SyncActor (Int, Result<SyncReport, any Error>) -> Void
    ) async throws {
        fixture.settings.maxAge = .hours(24)
        let counter = AtomicCounter()
        let callbacks = Daemon.Callbacks(
            openCache: { try CacheFile.openForWriting(at: fixture.cache.path) }, makeSettings: { fixture.settings },
            onEvent: { _ in },
            onPassEnded: { outcome in
                let passNumber = counter.increment()
                afterPass(
                    passNumber, outcome.report.map { .success($0) } ?? .failure(outcome.error ?? CancellationError()))
                fixture.github.resetStats()
                if passNumber == passCount { withUnsafeCurrentTask { $0?.cancel() } }
                return ""
            })
        let daemon = Daemon(
            sources: [try Source(parsing: source)], interval: .minutes(15), callbacks: callbacks, clock: fixture.clock,
            notifier: SystemdNotifier(environment: [:]))
        try await Task { try await daemon.run() }.value
    }

    @Test func profileRefreshIsSpreadOverPasses() async throws {
        let fixture = try SyncFixture { $0.followerCount = 250 }
        var checkedCounts: [Int] = []
        try await runDaemon(fixture, passCount: 6) { passNumber, outcome in
            checkedCounts.append((try? outcome.get().profiles.totalCount) ?? -1)
            if passNumber == 1 { fixture.clock.advance(by: .hours(23)) }
            if passNumber == 2 { fixture.clock.advance(by: .minutes(65)) }
        }
        #expect(checkedCounts == [250, 0, 100, 100, 50, 0])
    }

    @Test func longSuspensionTriggersOneCatchUpPass() async throws {
        let fixture = try SyncFixture()
        var passTimes: [Timestamp] = []
        try await runDaemon(fixture, passCount: 3) { passNumber, _ in
            passTimes.append(fixture.clock.now)
            if passNumber == 1 { fixture.clock.advance(by: .hours(8)) }
        }
        #expect(passTimes[1] - passTimes[0] < .hours(8) + .minutes(1))
        #expect(passTimes[2] - passTimes[1] > .minutes(13))
    }

    @Test func daemonKeepsRunningWithoutRetryingRejectedToken() async throws {
        let fixture = try SyncFixture()
        fixture.setToken("bad")
        var requestCounts: [Int] = []
        try await runDaemon(fixture, passCount: 3) { passNumber, _ in
            requestCounts.append(fixture.github.stats.requestCount)
            if passNumber == 2 { fixture.setToken("good") }
        }
        #expect(requestCounts.prefix(2) == [2, 0])
        try fixture.expectCacheMatchesServer()
    }

    @Test func rejectedTokenIsRetriedHourly() async throws {
        let fixture = try SyncFixture()
        fixture.setToken("bad")
        var attemptTimes: [Timestamp] = []
        try await runDaemon(fixture, passCount: 14) { _, _ in
            if fixture.github.stats.requestCount > 0 { attemptTimes.append(fixture.clock.now) }
        }
        #expect(attemptTimes.count > 1)
        #expect(
            zip(attemptTimes, attemptTimes.dropFirst()).allSatisfy { (.hours(1) ... .minutes(80)).contains($1 - $0) })
    }

    @Test func configuredSourceIsRetriedUntilUntracked() async throws {
        let fixture = try SyncFixture()
        var listSummaries: [[String]] = []
        try await runDaemon(fixture, source: "team:acme/later", passCount: 4) { passNumber, _ in
            let lists = (try? fixture.reader.fetchLists()) ?? []
            listSummaries.append(lists.map { "\($0.name) \($0.memberCount)" })
            if passNumber == 1 { _ = try? fixture.cache.write { try $0.trackSource(lists[0].source, origin: .user) } }
            if passNumber == 2 { fixture.github.updateState { $0.addMember(1, to: .team("later")) } }
            if passNumber == 3 { _ = try? fixture.cache.write { try $0.eraseList(lists[0].id) } }
        }
        #expect(
            listSummaries == [["team:acme/later 0"], ["team:acme/later 0"], ["team:acme/later 1"], ["users:50 50"]])
    }

    @Test func daemonReservesTwentyPercentOfQuota() async throws {
        let fixture = try SyncFixture { $0.quota = 100 }
        fixture.settings.usesGraphQL = false
        var usedQuota = 0
        try await runDaemon(fixture, passCount: 2) { _, _ in usedQuota += fixture.github.stats.usedPoints(for: .core) }
        #expect(usedQuota == 80)
    }

    @Test func scheduleBacksOffAfterFailuresAndSlowsForQuota() {
        var schedule = Schedule(interval: .minutes(15))
        func computeDelay(after report: SyncReport?) -> Duration {
            schedule.scheduleNextPass(after: report, at: .sample, jitter: 0) - .sample
        }
        #expect((0..<7).map { _ in computeDelay(after: nil).components.seconds } == [30, 60, 120, 240, 480, 900, 900])
        var costlyReport = SyncReport()
        costlyReport.spentQuota[.core] = 2000
        costlyReport.quotas[.core] = Quota(limit: 5000, remaining: 5000, resetsAt: .sample + .hours(1))
        #expect(
            [computeDelay(after: costlyReport), computeDelay(after: costlyReport)] == [.minutes(15), .minutes(30)])
    }
}
