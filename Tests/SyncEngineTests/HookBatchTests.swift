import Concurrency
import FakeGitHub
import Model
import Posix
import Store
import TestSupport
import Testing

@testable import SyncEngine

@SyncActor @Suite struct HookBatchTests {
    /// Delivers the departures of `changeCount` followers to `command`, which receives one sequence number per line.
    private func deliverDepartures(_ fixture: SyncFixture, changeCount: Int, to command: String) async throws
        -> HookFailure?
    {
        let environment = ["HOME": fixture.directory.path, "PATH": "/usr/bin:/bin"]
        let hook = ChangeHook(command: "cd; " + command, environment: environment, timeout: .seconds(5)) {
            file, forEachChange in
            try forEachChange { try file.write("\($0.sequenceNumber)\n") }
        }
        try await fixture.sync("followers:mona")
        try hook.register(in: fixture.cache)
        fixture.github.updateState { state in
            for id in state.listMemberIDs(of: .followers()).prefix(changeCount) {
                state.removeMember(id, from: .followers())
            }
        }
        try await fixture.sync()
        return try await hook.deliverChanges(from: fixture.cache, hiding: nil) { _ in }
    }

    @Test func backlogIsDeliveredInOrderAfterATimeout() async throws {
        let fixture = try SyncFixture()
        let command = "cat >batch; [ $(wc -l <batch) -le 4 ] || sleep 1000; cat batch >>delivered"
        #expect(try await deliverDepartures(fixture, changeCount: 9, to: command) == nil)
        let changes = try fixture.reader.fetchChanges(HistoryFilter(afterSequenceNumber: 0), limit: nil)
        #expect(changes.count == 9)
        #expect(try fixture.directory.readText(of: "delivered") == changes.map { "\($0.sequenceNumber)\n" }.joined())
        #expect(try fixture.reader.fetchHookFailure() == nil)
    }

    @Test func timeoutWithOneChangeIsAFailure() async throws {
        let fixture = try SyncFixture()
        #expect(try await deliverDepartures(fixture, changeCount: 2, to: "sleep 1000") == .timedOut)
        #expect(try fixture.reader.fetchHookFailure() == .timedOut)
    }

    @Test func batchSizeDoublesOnlyAfterFastRunsAndUpToHalfOfTheFailedSize() {
        var sizer = HookBatchSizer(timeout: .seconds(60))
        sizer.recordTimeout(changeCount: 10)
        let batchSizes = [1, 30, 1, 1, 1].map { seconds in
            sizer.recordSuccess(duration: .seconds(seconds))
            return sizer.batchSize
        }
        #expect(batchSizes == [2, 2, 4, 5, 5])
    }
}
