import Concurrency

/// The operating system's real-time clock.
package struct SystemClock: WallClock {
    package init() {}

    package var now: Timestamp { .now }

    /// Sleeps in intervals of at most one minute, because timers do not advance while the system is suspended.
    /// Setting the clock back does not extend the sleep.
    package func sleep(until deadline: Timestamp) async throws {
        var maxRemainingTime = deadline - now
        while true {
            let remainingTime = min(deadline - now, maxRemainingTime)
            guard remainingTime > .zero else { return }
            let interval = min(remainingTime, .minutes(1))
            try await SerialTaskExecutor.sleep(for: interval)
            maxRemainingTime -= interval
        }
    }
}
