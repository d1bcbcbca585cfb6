import Concurrency
import GitHub
import Messages
import Model
import Posix
import Queries
import Screens
import SyncEngine
import TerminalUI
import Text

/// Logs a foreground sync to standard error, with a progress bar on a terminal and plain lines otherwise.
@SyncActor final class SyncLog {
    enum Verbosity {
        case quiet, normal, verbose
    }

    nonisolated static let lockWaitMessage: String = "Another sync is running on this cache; waiting for it to finish."
    /// The number of lists that are logged as they finish. The remaining lists are summarized by `logReport`.
    private static let maxLoggedListCount = 8
    private static let plainProgressInterval = Duration.seconds(10)

    private static let progressBarWidth = 16
    private static let checkMark = Span("✓ ", .success)

    private let startedAt = Timestamp.now
    private let verbosity: Verbosity
    private let capabilities: TerminalCapabilities
    private var lastPlainProgressAt = Timestamp.now
    private var loggedWaitDeadline: Timestamp?
    private var isShowingProgress = false
    private var hasWarnedOfExpiry = false
    private var syncedListIDs: Set<Int> = []
    private var loggedListIDs: Set<Int> = []
    private var discoveredSources: [Source] = []
    private var retiredSources: [Source] = []

    init(verbosity: Verbosity, environment: [String: String]) {
        self.verbosity = verbosity
        capabilities = TerminalCapabilities(
            environment: environment, isTerminal: File.standardError.isTerminal, colorOverride: nil)
    }

    func handleEvent(_ event: SyncEvent) {
        switch event {
        case .progress(let progress): showProgress(progress)
        case .request(let entry): if verbosity == .verbose { logInfo(entry.logLine, .dim) }
        case .listSynced(let list): logSyncedList(list)
        case .notice(.listDiscovered(let source)): discoveredSources.append(source)
        case .notice(.sourceRetired(let source)): retiredSources.append(source)
        case .notice(let notice) where notice.isWarning: writeLine(notice.message, .plain, mark: nil)
        case .notice(let notice): logInfo(notice.message)
        case .hookOutput(let line): printToStandardError(line)
        case .hookTimedOut(let changeCount):
            printToStandardError(HookFailure.makeRetryMessage(changeCount: changeCount))
        case .passChangedCache, .hookStarted: break
        case .tokenExpiring(let origin, let expiresAt):
            if !hasWarnedOfExpiry {
                writeLine(
                    "Warning: " + TokenExpiry.makeMessage(origin: origin, expiresAt: expiresAt), .plain, mark: nil)
            }
            hasWarnedOfExpiry = true
        case .waitingForOtherSync: logInfo(Self.lockWaitMessage)
        case .waitingForQuota(let stopReason):
            logInfo(
                Diagnostic(for: stopReason).cause + " Waiting for the reset. Press Ctrl-C to stop; progress is saved.")
        }
    }

    /// Logs the lists that have not been logged yet, the failures, and the totals.
    func logReport(_ report: SyncReport, groups: [ListGroup]) {
        for group in groups where group.source.kind != .user {
            let hasUnloggedList = group.lists.contains {
                syncedListIDs.contains($0.id) && !loggedListIDs.contains($0.id)
            }
            let wasSyncedNow = group.syncedAt ?? startedAt > startedAt
            let isEmptyPattern = group.lists.isEmpty && group.subscription?.problem == nil && wasSyncedNow
            guard hasUnloggedList || isEmptyPattern else { continue }
            logInfo("\(group.source.name): \(group.sizeText).", mark: Self.checkMark)
            for line in group.noteLines { logInfo("  " + line, .dim) }
        }
        if !discoveredSources.isEmpty { logInfo("New sources: \(discoveredSources.abridgedNames).") }
        if !retiredSources.isEmpty { logInfo("Retired sources (history is kept): \(retiredSources.abridgedNames).") }
        for line in report.listFailures.messageLines { writeLine(line, .plain, mark: Span("✗ ", .error)) }
        for line in report.summaryLines { logInfo(line) }
        clearProgress()
    }

    /// Logs `text` unless `--quiet` is set.
    func logInfo(_ text: String, _ style: Style = .plain, mark: Span? = nil) {
        if verbosity != .quiet { writeLine(text, style, mark: mark) }
    }

    func clearProgress() {
        if isShowingProgress { writeToStandardError(Array("\r\u{1B}[K".utf8)) }
        isShowingProgress = false
    }

    private func logSyncedList(_ list: TrackedList) {
        syncedListIDs.insert(list.id)
        guard list.parentPattern == nil, list.source.kind != .user, loggedListIDs.count < Self.maxLoggedListCount else {
            return
        }
        loggedListIDs.insert(list.id)
        logInfo(
            "\(list.name): \(list.memberCount.pluralized("member"))." + (list.note.map { " " + $0.message } ?? ""),
            mark: Self.checkMark)
    }

    private func writeLine(_ text: String, _ style: Style, mark: Span?) {
        guard capabilities.isInteractive else { return printToStandardError(text) }
        clearProgress()
        writeToStandardError(
            ((mark.map { [$0] } ?? []) + [Span(text, style)]).encoded(for: capabilities) + [UInt8(ascii: "\n")])
    }

    private func showProgress(_ progress: SyncProgress) {
        guard verbosity != .quiet else { return }
        let text = progress.makeStatusLine(at: .now)
        guard capabilities.isInteractive else {
            let startsWaiting = progress.rateLimitWaitDeadline != nil && loggedWaitDeadline == nil
            loggedWaitDeadline = progress.rateLimitWaitDeadline
            guard startsWaiting || Timestamp.now - lastPlainProgressAt >= Self.plainProgressInterval else { return }
            lastPlainProgressAt = .now
            return printToStandardError(text)
        }
        isShowingProgress = true
        let totalCount = progress.profiles.totalCount + progress.avatars.totalCount
        let filledWidth =
            totalCount > 0
            ? min(
                Self.progressBarWidth * (progress.profiles.completedCount + progress.avatars.completedCount)
                    / totalCount,
                Self.progressBarWidth) : 0
        let bar = [
            Span(String(repeating: "━", count: filledWidth), .accent),
            Span(String(repeating: "─", count: Self.progressBarWidth - filledWidth), .dim),
        ]
        let width = TerminalDevice(.standardError).sizeOrDefault.width - 1
        let line = ((width >= 72 ? bar + [Span(" ")] : []) + [Span(text)]).truncated(to: width)
        writeToStandardError(Array("\r".utf8) + line.encoded(for: capabilities) + "\u{1B}[K".utf8)
    }
}
