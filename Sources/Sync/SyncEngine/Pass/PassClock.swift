import Concurrency
import GitHub
import Model
import Store

/// The source of the timestamps that a pass stores. They follow GitHub's `Date` header if the local clock disagrees with
/// it, and never precede a timestamp that the cache already has. Waits and rate limits use the local clock.
///
/// The offset is certain only after the first response. Take `localTime` before a request, and pass it to
/// `correctTime(_:)` after the response.
@SyncActor final class PassClock {

    private let localClock: any WallClock
    private let api: API
    private let localStartTime: Timestamp
    /// The earliest timestamp that the pass may store.
    private let lowerBound: Timestamp
    /// The latest value of `now` since the first response.
    private var latestTime: Timestamp
    /// Until the first response, this is the offset of the previous pass.
    private var lastOffset: Duration

    init(localClock: any WallClock, api: API, reader: Reader) throws {
        self.localClock = localClock
        self.api = api
        localStartTime = localClock.now
        lowerBound = (try reader.fetchLatestRecordedTimestamp() ?? Timestamp(milliseconds: 0)) + .milliseconds(1)
        latestTime = lowerBound
        lastOffset = .milliseconds(try reader.fetchTimestamp(for: .clockOffset)?.milliseconds ?? 0)
    }

    var localTime: Timestamp { localClock.now }

    /// The corrected time at which the pass started.
    var startTime: Timestamp { correctTime(localStartTime) }

    var now: Timestamp {
        let time = max(correctTime(localTime), latestTime)
        if api.hasReceivedResponse { latestTime = time }
        return time
    }

    /// GitHub's time minus the local time, or zero if the clocks agree.
    var offset: Duration {
        guard let observedOffset = api.clockOffset else { return lastOffset }
        if observedOffset.isWithinClockTolerance {
            lastOffset = .zero
        } else if !(observedOffset - lastOffset).isWithinClockTolerance {
            lastOffset = observedOffset
        }
        return lastOffset
    }

    /// Whether the cache has timestamps that are in the future by both clocks, and so were stored with a wrong clock.
    var hasStoredFutureTimestamps: Bool { api.isClockInSync && latestTime > localTime + .clockTolerance }

    /// Returns the timestamp to store for something that happened at `localTime` during this pass.
    func correctTime(_ localTime: Timestamp) -> Timestamp { max(localTime + offset, lowerBound) }

    /// Returns the timestamp that precedes the start of the pass by as much as `localCutoff` does on the local clock.
    func convertCutoff(_ localCutoff: Timestamp) -> Timestamp { startTime - (localStartTime - localCutoff) }

    func saveOffset(with writer: Writer) throws {
        try writer.setText(for: .clockOffset, to: offset == .zero ? nil : String(offset.milliseconds))
    }

}
