import Arguments
import Concurrency
import GitHub
import Model
import Queries
import SyncEngine
import SyncFacade
import TerminalUI
import Text

private let waitOption = Option("wait", "Wait for the rate limit to reset instead of exiting")
private let acceptDeparturesOption = Option(
    "accept-departures", "Record the unconfirmed departures of each SOURCE")

extension Command {
    static let sync: Command = Command(
        "sync", "Fetch accounts and avatars from GitHub", operands: Operands("[SOURCE...]", .sources),
        details: [
            "Tracks and syncs each SOURCE. Without arguments, syncs all tracked sources, or the default source "
                + "(GitHub's first 50 accounts) if none is tracked. The URL of a GitHub page is also a valid source.",
            SyncOptions.sourceHelp,
            "The token is read from GHCACHE_TOKEN, the output of GHCACHE_TOKEN_COMMAND, gh's environment variables or 'gh auth token'. "
                + "Without a token, GitHub allows 60 requests per hour.",
        ], options: SyncOptions.all + [waitOption, acceptDeparturesOption],
        examples: [
            "sync", "sync org:acme 'team:acme/*' followers:@me", "sync contributors:apple/swift --no-avatars --wait",
        ]
    ) { arguments in
        let location = CacheLocation(arguments)
        let options = try SyncOptions(arguments)
        let sources = try arguments.operands.map(options.parseSource)
        try location.requireNoServiceFallback("sync", arguments.operands)
        let acceptsDepartures = arguments.isEnabled(acceptDeparturesOption)
        if acceptsDepartures && sources.isEmpty {
            throw UsageError(
                "Option --accept-departures requires a source.",
                fix: "Run 'ghcache status' to list the sources with unconfirmed departures.")
        }

        let hook = ChangeHook(arguments)
        try options.withSyncService(in: location, configure: { $0.acceptsDepartures = acceptsDepartures }) {
            service, log in
            let (summary, hookFailure) = try await service.sync(
                sources, waitsForQuota: arguments.isEnabled(waitOption), hook: hook
            ) { summary in
                log.logReport(summary.report, groups: summary.groups)
                if case .quotaExhausted = summary.report.stopReason, !service.hasToken {
                    log.logInfo(
                        "A token raises the rate limit from 60 to 5,000 requests per hour: set GHCACHE_TOKEN, or run 'gh auth login'."
                    )
                }
            }
            if let diagnostic = summary.report.problem?.makeDiagnostics().first ?? hookFailure?.diagnostic {
                throw diagnostic
            }
            logNextStep(after: summary, log: log)
        }
        return ExitStatus.success
    }
}

@SyncActor private func logNextStep(after summary: SyncSummary, log: SyncLog) {
    let nextCommand = summary.report.changeCounts.isEmpty ? "ghcache query --grid" : "ghcache changes"
    log.logInfo("\(summary.accountCount.pluralized("account")) cached. Next, run: \(nextCommand)", .bold)
    guard summary.tracksDefaultSource else { return }
    log.logInfo(
        "Synced the default source, GitHub's first accounts. To track others, run: ghcache sync org:NAME followers:LOGIN"
    )
}
