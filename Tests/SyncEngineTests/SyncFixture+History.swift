import Concurrency
import FakeGitHub
import Model
import Queries
import Query
import Store
import SyncEngine
import TestSupport

extension SyncFixture {
    /// The time on the server's clock, which `shiftLocalClock(by:)` does not affect.
    var serverTime: Timestamp {
        var skewSeconds = 0.0
        github.updateOptions { skewSeconds = $0.clockSkewSeconds }
        return clock.now + .seconds(Int(skewSeconds))
    }

    var notices: [SyncNotice] {
        events.compactMap { if case .notice(let notice) = $0 { notice } else { nil } }
    }

    /// Moves the client's clock without moving the server's.
    func shiftLocalClock(by duration: Duration) {
        clock.advance(by: duration)
        github.updateOptions { $0.clockSkewSeconds -= duration / .seconds(1) }
    }

    /// Returns a timestamp between the last sync and the next one.
    func makeCheckpoint() -> Timestamp { serverTime + .minutes(1) }

    func search(_ terms: String, at timestamp: Timestamp, grouping: Grouping = .ungrouped) throws -> SearchResults {
        var request = SearchRequest(query: try Query(parsing: [terms]), grouping: grouping, sort: .id)
        request.asOf = timestamp
        return try QueryService(reader, at: serverTime).search(request, groupLimit: 1)
    }

    /// Returns the IDs of the accounts that matched the query `terms` at `timestamp`.
    func queryPastIDs(_ terms: String, at timestamp: Timestamp) throws -> [Int] {
        var ids: [Int] = []
        try search(terms, at: timestamp).forEachID(limit: nil) { ids.append($0) }
        return ids
    }

    /// Returns the changes after `sequenceNumber`, oldest first.
    func readChanges(after sequenceNumber: Int = 0) throws -> [Change] {
        try reader.fetchChanges(HistoryFilter(afterSequenceNumber: sequenceNumber), limit: nil)
    }

    /// Creates `count` accounts with direct access to `acme/docs`, and returns their IDs.
    @discardableResult
    func addOutsideCollaborators(count: Int, loginPrefix: String = "vendor") -> [Int] {
        github.updateState { serverState in
            let repositoryID = serverState.findRepository("docs")?.id ?? 0
            let ids = (0..<count).map { serverState.createAccount("\(loginPrefix)-\($0)") }
            for id in ids { serverState.grantPermission(.admin, to: id, on: repositoryID) }
            return ids
        }
    }

    func removeOutsideCollaborators() {
        github.updateState { serverState in
            for id in serverState.listMemberIDs(of: .outsideCollaborators) { serverState.offboardAccount(id) }
        }
    }
}

/// Returns the entries that `readHistory()` has for one change of `kind` for each of `ids`.
func makeHistory(_ kind: Change.Kind, _ ids: some Sequence<Int>) -> [String] { ids.map { "\(kind) \($0)" }.sorted() }
