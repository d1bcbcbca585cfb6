import Dispatch
import Model
import Posix
import Queries
import Query
import SQLite
import Screens
import Synchronization

/// Runs the browser's queries on a background queue, so that a slow search never delays key handling.
final class BrowserLoader: @unchecked Sendable {
    let events: PollableQueue<Browser.Event>

    private let cache: CacheReader
    private let queue = DispatchQueue(label: "loader")
    private let latestSequenceNumber = Mutex(0)
    /// Accessed only on `queue`.
    private var snapshotLoader: SnapshotLoader

    init(path: String) throws {
        cache = CacheReader(path: path)
        snapshotLoader = SnapshotLoader(cache)
        events = try PollableQueue()
    }

    /// Interrupts the running query and enqueues `request`. The result is posted to `events`.
    func loadSnapshot(for request: SnapshotRequest) {
        latestSequenceNumber.withLock { $0 = request.sequenceNumber }
        cache.interrupt()
        queue.async { self.runRequest(request) }
    }

    private func runRequest(_ request: SnapshotRequest) {
        guard latestSequenceNumber.withLock({ $0 == request.sequenceNumber }) else { return }
        do {
            events.enqueue(
                .loaded(sequenceNumber: request.sequenceNumber, try snapshotLoader.loadSnapshot(for: request)))
        } catch {
            // The interrupt may have been meant for an earlier request. The retry returns early if `request` is stale.
            if (error as? SQLiteError)?.kind == .interrupted { return runRequest(request) }
            events.enqueue(.failed(sequenceNumber: request.sequenceNumber, Diagnostic(for: error).message))
        }
    }
}
