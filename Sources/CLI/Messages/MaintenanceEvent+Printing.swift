import Model
import Posix
import Text

extension MaintenanceEvent {
    /// Maintenance of a smaller cache finishes too quickly to be worth a message.
    private static let minReportedAccountCount = 50_000

    /// Writes the event to standard error.
    func print() {
        switch self {
        case .waitingForLock: printToStandardError(SyncLog.lockWaitMessage)
        case .migrationStarted(let accountCount) where accountCount >= Self.minReportedAccountCount:
            printToStandardError(
                "Upgrading the cache of \(accountCount.pluralized("account")). It is safe to interrupt.")
        case .indexRebuildStarted(let accountCount) where accountCount >= Self.minReportedAccountCount:
            printToStandardError(
                "Rebuilding the search index of \(accountCount.pluralized("account")). It is safe to interrupt.")
        case .progress(let indexedCount, let accountCount) where accountCount >= Self.minReportedAccountCount:
            guard File.standardError.isTerminal else { return }
            let percentage = indexedCount < accountCount ? "\(100 * indexedCount / accountCount)%" : ""
            writeToStandardError(Array("\r\u{1B}[K\(percentage)".utf8))
        case .migrationStarted, .indexRebuildStarted, .progress: break
        }
    }
}
