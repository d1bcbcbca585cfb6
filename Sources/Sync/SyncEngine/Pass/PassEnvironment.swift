import Concurrency
import GitHub
import Model
import Store

/// The fixed dependencies of one pass: the API client, settings, clock, event handler and write batch.
@SyncActor struct PassEnvironment {
    let api: API
    let network: NetworkSession
    let settings: SyncSettings
    let clock: PassClock
    let onEvent: @SyncActor (SyncEvent) -> Void
    /// All writes of the pass go through this batch.
    private let batch: WriteBatch

    init(_ session: SyncSession) throws {
        api = session.api
        network = session.network
        settings = session.settings
        onEvent = session.onEvent
        clock = try session.cache.read {
            try PassClock(localClock: session.network.clock, api: session.api, reader: $0)
        }
        batch = WriteBatch(session.cache, passStartedAt: clock.startTime)
    }

    /// The timestamp to store for something that happens now.
    var now: Timestamp { clock.now }

    /// A reader that also sees the uncommitted writes of the pass.
    var reader: Reader { batch.reader }

    /// Runs `body` in the open transaction. The changes are not durable until `commit()`.
    @discardableResult
    func write<Result>(_ body: (Writer) throws -> Result) throws -> Result { try batch.write(body) }

    /// Commits the pending writes together with the current rate limit state and clock offset.
    func commit() throws {
        try write { try api.saveState(with: $0) }
        try write(clock.saveOffset)
        try batch.commit()
    }

    /// Creates the work queue of the pass. Profiles and avatars last checked before the local time `cutoff` are due.
    func makeWorkQueue(cutoff: Timestamp) throws -> WorkQueue {
        try WorkQueue(
            in: batch, cutoff: clock.convertCutoff(cutoff), now: clock.startTime, usesBatches: settings.canUseGraphQL)
    }
}
