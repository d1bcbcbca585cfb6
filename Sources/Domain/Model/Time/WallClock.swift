/// A provider of the current time, which tests replace with a simulated clock.
package protocol WallClock: Sendable {
    var now: Timestamp { get }
    func sleep(until deadline: Timestamp) async throws
}
