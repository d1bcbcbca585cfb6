import Concurrency
import Model
import Synchronization
import TestSupport

/// A clock that advances only through `advance(by:)` and `sleep(until:)`.
final class TestClock: WallClock {
    private let time = Mutex(Timestamp.sample)

    var now: Timestamp { time.withLock { $0 } }

    func advance(by duration: Duration) { time.withLock { $0 = $0 + duration } }

    func sleep(until deadline: Timestamp) async throws {
        try Task.checkCancellation()
        time.withLock { $0 = max($0, deadline) }
        await Task.yield()
    }
}
