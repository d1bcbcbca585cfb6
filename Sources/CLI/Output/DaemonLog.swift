import Concurrency
import GitHub
import Model
import Posix
import Screens
import SyncEngine
import Text

/// The daemon's log. It records each pass that changed the cache, and each problem only when it first occurs.
@SyncActor final class DaemonLog {
    /// The syslog priority levels.
    private enum Priority: Int {
        case error = 3
        case warning = 4
        case notice = 5
        case info = 6
        case debug = 7
    }

    private let verbosity: SyncLog.Verbosity
    private let isJournal: Bool
    private var loggedNotices: Set<SyncNotice> = []
    private var lastProblemMessage: String?

    init(verbosity: SyncLog.Verbosity, environment: [String: String]) {
        self.verbosity = verbosity
        isJournal = Self.isJournal(environment)
    }

    /// Returns whether standard error is the systemd journal. Desktop sessions inherit `JOURNAL_STREAM`, so its value
    /// must match the device and inode of standard error.
    nonisolated static func isJournal(_ environment: [String: String]) -> Bool {
        FileStatus(File.standardError).map { environment["JOURNAL_STREAM"] == "\($0.deviceID):\($0.inode)" } ?? false
    }

    func handleEvent(_ event: SyncEvent) {
        switch event {
        case .request(let entry): log(.debug, entry.logLine)
        case .notice(let notice): logNotice(notice)
        case .waitingForOtherSync: log(.notice, SyncLog.lockWaitMessage)
        case .tokenExpiring(let origin, let expiresAt):
            log(.warning, TokenExpiry.makeMessage(origin: origin, expiresAt: expiresAt))
        case .hookOutput(let line): log(.info, line)
        case .hookTimedOut(let changeCount): log(.warning, HookFailure.makeRetryMessage(changeCount: changeCount))
        case .passChangedCache(let report, let changes, let changeCount):
            logChanges(changes, totalCount: changeCount, of: report)
        case .progress, .listSynced, .waitingForQuota, .hookStarted: break
        }
    }

    /// Logs the pass's problem if it differs from the previous pass's, and returns the status text for systemd.
    func logPassOutcome(_ outcome: PassOutcome) -> String {
        var diagnostics = outcome.problem?.makeDiagnostics() ?? []
        if outcome.problem?.errorDetail != nil, let error = outcome.error {
            // The error itself yields a next step, which its stored detail does not.
            diagnostics[diagnostics.count - 1] = Diagnostic(for: error)
        }
        let problemMessage = outcome.problem.map { $0.makeDaemonMessage(from: diagnostics) }
        if problemMessage != lastProblemMessage {
            let isTransient = diagnostics.allSatisfy { $0.exitStatus == ExitStatus.incomplete }
            if let problemMessage {
                log(isTransient ? .warning : .error, problemMessage)
            } else {
                log(.notice, "Sync has recovered.")
            }
        }
        lastProblemMessage = problemMessage
        let state = problemMessage ?? "Up to date: \(outcome.accountCount.pluralized("account"))."
        return "\(state) Next sync at \(outcome.nextPassAt.formatLocalTime("%H:%M"))."
    }

    /// Logs each notice once, except that every new baseline is logged, because each one leaves joins unrecorded.
    private func logNotice(_ notice: SyncNotice) {
        if case .newBaseline = notice { loggedNotices.remove(notice) }
        guard loggedNotices.insert(notice).inserted else { return }
        log(notice.isWarning ? .warning : .info, notice.message)
    }

    private func logChanges(_ changes: [Change], totalCount: Int, of report: SyncReport) {
        log(.info, report.summaryLines.joined(separator: " "))
        for group in changes.changeGroups { log(.info, group.summaryText) }
        guard totalCount > changes.count else { return }
        log(.info, "And \((totalCount - changes.count).withThousandsSeparators) more: see 'ghcache changes'.")
    }

    private func log(_ priority: Priority, _ text: String) {
        let lowestPriority: Priority =
            switch verbosity {
            case .quiet: .warning
            case .normal: .info
            case .verbose: .debug
            }
        guard priority.rawValue <= lowestPriority.rawValue else { return }
        printToStandardError((isJournal ? "<\(priority.rawValue)>" : "") + text)
    }
}
