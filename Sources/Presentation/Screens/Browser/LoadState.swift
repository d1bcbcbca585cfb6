import Query
import TerminalUI

/// Decides when the browser loads from the cache, numbers the requests, and holds a key that waits for a load.
struct LoadState {
    /// The most recent request. Responses to earlier requests are ignored.
    private(set) var lastRequest: SnapshotRequest?
    private(set) var isLoading: Bool = false
    /// The error of the last failed load, until a load succeeds.
    private(set) var failure: Message?
    /// Whether the cache has changed since `lastRequest` was started.
    private var isStale = false
    /// The last key that acts on the selected account and was pressed before that account was loaded.
    private var deferredKey: Key?

    /// Returns whether to start a load now. A new `search` or `detailAccountID` supersedes a load in progress; a
    /// refresh or a prefetch waits for that load to end. Prefetching stops after a failure.
    func needsLoad(search: SearchRequest, detailAccountID: Int?, isNearUnloadedAccounts: @autoclosure () -> Bool)
        -> Bool
    {
        guard let lastRequest, lastRequest.search == search else { return true }
        if detailAccountID != nil && detailAccountID != lastRequest.detailAccountID { return true }
        guard !isLoading else { return false }
        return isStale || (failure == nil && isNearUnloadedAccounts())
    }

    /// Returns `request` with the next sequence number, or nil if it repeats `lastRequest` and the cache is unchanged.
    mutating func startLoad(_ request: SnapshotRequest) -> SnapshotRequest? {
        var request = request
        request.sequenceNumber = lastRequest?.sequenceNumber ?? 0
        guard isStale || request != lastRequest else { return nil }
        request.sequenceNumber += 1
        lastRequest = request
        isLoading = true
        isStale = false
        return request
    }

    /// Records a successful load. Returns false, and changes nothing, if `sequenceNumber` has been superseded.
    mutating func finishLoad(sequenceNumber: Int) -> Bool {
        guard sequenceNumber == lastRequest?.sequenceNumber else { return false }
        isLoading = false
        failure = nil
        return true
    }

    /// Records a failed load and discards the deferred key, unless `sequenceNumber` has been superseded.
    mutating func failLoad(sequenceNumber: Int, message: Message) {
        guard sequenceNumber == lastRequest?.sequenceNumber else { return }
        isLoading = false
        failure = message
        discardDeferredKey()
    }

    mutating func markStale() { isStale = true }

    /// Stores `key` for replay after the next load, replacing any key that is already deferred.
    mutating func deferKey(_ key: Key) { deferredKey = key }

    mutating func takeDeferredKey() -> Key? { deferredKey.take() }

    mutating func discardDeferredKey() { deferredKey = nil }
}
