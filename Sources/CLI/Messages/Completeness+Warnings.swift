import Arguments
import Messages
import Model
import Posix
import Text

extension Completeness {
    /// The option that accepts a result that the data cannot support.
    static let allowUnknownOption: Option = Option(
        "allow-unknown", "Exit with 0 instead of 3 if the cached data cannot support the result")

    /// Further warnings are counted instead of printed.
    private static let maxWarningCount = 8

    /// Prints the gaps to standard error, and the age if the data is stale. Prints nothing for complete, fresh data.
    func printWarnings() { printToStandardError(makeWarningLines(at: .now)) }

    /// Prints the warnings if the result goes to a pipe or a file. The reader of a pipe can end the command early, so
    /// warnings that followed the result could be lost.
    func beginReport() { if !File.standardOutput.isTerminal { printWarnings() } }

    /// Prints the warnings if the result went to a terminal, where a long result would scroll earlier warnings out of
    /// view. Returns the command's exit status, and explains a status of 3.
    func finishReport(allowsUnknown: Bool = false) -> Int32 {
        if File.standardOutput.isTerminal { printWarnings() }
        guard isResultUnsupported, !allowsUnknown else { return ExitStatus.success }
        Diagnostic("The cached data cannot support this result.", "To accept it, pass \(Self.allowUnknownOption.flag).")
            .print()
        return ExitStatus.incomplete
    }

    /// Returns one line for each distinct cause, in the order of `gaps`.
    func makeWarningLines(at now: Timestamp) -> [String] {

        // Lists that one pass synced differ by seconds, so timestamps would split each cause into many lines.
        let keys = gaps.map { $0.makeMessage(timestampFormat: "%F") }
        var gapsByKey = Dictionary(zip(keys, gaps.map { [$0] }), uniquingKeysWith: +)
        var lines = keys.compactMap { gapsByKey.removeValue(forKey: $0).flatMap(Self.makeWarningLine) }
        if lines.count > Self.maxWarningCount + 1 {
            let omittedText = (lines.count - Self.maxWarningCount).pluralized("more warning")
            lines = lines.prefix(Self.maxWarningCount) + ["\(omittedText). For each source, run: ghcache status"]
        }
        return (makeAgeLine(at: now).map { [$0] } ?? []) + lines
    }

    private static func makeWarningLine(for gaps: [Gap]) -> String? {
        let sources = gaps.compactMap(\.source).uniqued
        let prefix = sources.isEmpty ? "" : sources.abridgedNames + ": "
        return gaps.first.map { "Warning: " + prefix + $0.makeMessage(timestampFormat: "%-d %B %Y, %H:%M") }
    }

    private func makeAgeLine(at now: Timestamp) -> String? {
        guard isStale, let syncedAt else { return nil }
        let subject =
            if let oldestSource, now - oldestSource.syncedAt > Self.maxFreshAge {
                "\(oldestSource.source.name) was last synced \(oldestSource.syncedAt.formatAge(at: now))"
            } else { "some profiles were last synced \(syncedAt.formatAge(at: now))" }
        return "Warning: \(subject). To update the cache, run: ghcache sync"
    }
}

extension Completeness.Gap {
    /// Returns the cause and the next step, without the name of `source`.
    fileprivate func makeMessage(timestampFormat: String) -> String {
        switch reason {
        case .syncFailed(let problem):
            let causes = problem.makeDiagnostics().map(\.cause).joined(separator: " ")
            return "the last sync failed. \(causes) For details, run: ghcache status"
        case .firstSyncUnfinished: return "The first sync has not finished, so members may be missing."
        case .sourceFailed(let problem, let parentPattern):
            let cause = source.map { " " + problem.makeMessage(for: $0, parentPattern: parentPattern) } ?? ""
            return "The last sync failed, so the members may be incomplete." + cause
        case .note(let note): return note.message
        case .secretTeamsHidden: return "Secret teams may be missing. Use an owner's token to list all teams."
        case .patternNotTracked:
            let cause = "The pattern matches only the sources that are tracked by name."
            guard let source, source.kind.traits.allowsPattern else { return cause }
            return cause + " To track all of them, run: ghcache sync \(source.ownerPattern.name.shellQuoted)"
        case .patternCompleteOnlyLater(let since):
            return "Some lists may be missing before \(since.formatLocalTime(timestampFormat))."
        case .unknownRoles: return "Some roles are unknown. Sync with a member's token to record them."
        case .forgottenMember: return "A member was erased with 'ghcache forget', and is not in this result."
        case .profilesNotFetched:
            return "some profiles have not been fetched, so their fields are empty. To fetch them, run: ghcache sync"
        case .fieldNotFetched(let field):
            return
                "'\(field.rawValue)' is unknown for some accounts. Only a sync with a token and --api auto fetches it."
        case .failingAtThatTime(let since):
            return "Syncs failed from \(since.formatLocalTime(timestampFormat)) until after the requested time."
        case .partialEarlier(let until):
            return
                "Only part of the list was visible before \(until.formatLocalTime(timestampFormat)), so earlier changes may be missing."
        case .notSynced(let lastSyncedAt):
            return "The last recorded sync before the requested time was on "
                + "\(lastSyncedAt.formatLocalTime(timestampFormat)). Later changes are not in this result."
        case .hidden(let since):
            return
                "Hidden from the token since \(since.formatLocalTime(timestampFormat)), so later changes are unknown."
        case .historyStartsLater(let since):
            return "The history starts on \(since.formatLocalTime(timestampFormat)); earlier changes are unknown."
        }
    }
}
