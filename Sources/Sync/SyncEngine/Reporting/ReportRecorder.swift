import Concurrency
import Model
import Store

/// Accumulates the results of a pass's workers in a `SyncReport`.
@SyncActor final class ReportRecorder {
    private(set) var report: SyncReport
    /// The number of list rows read in this pass, for progress events.
    private(set) var listedRowCount: Int = 0

    /// `report` holds the totals of earlier passes of the same sync.
    init(addingTo report: SyncReport) { self.report = report }

    func recordListedRows(count: Int) { listedRowCount += count }

    func recordListFailure(_ failure: ListFailure) { report.listFailures.append(failure) }

    func recordProfile(_ outcome: SaveOutcome) { report.profiles.recordOutcome(outcome) }

    func recordProfileFailure(_ failure: RequestFailure, accountID: Int) {
        report.profiles.failedCount += 1
        report.firstAccountFailure = report.firstAccountFailure ?? (accountID, failure)
    }

    func recordAvatar(_ outcome: SaveOutcome, response: AvatarFetchResult) {
        report.avatars.recordOutcome(outcome)
        if case .unavailable(let reason) = response { report.unavailableAvatarCounts[reason, default: 0] += 1 }
    }

    func recordAvatarFailure(_ failure: RequestFailure, accountID: Int) {
        report.avatars.failedCount += 1
        report.firstAccountFailure = report.firstAccountFailure ?? (accountID, failure)
    }

    func recordStopReason(_ stopReason: StopReason?) { report.stopReason = stopReason }
}
