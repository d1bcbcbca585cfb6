import Arguments
import Model
import Posix
import Queries
import Text

private let yesOption = Option("yes", shortName: "y", "Erase history without confirmation")

extension Command {
    static let untrack: Command = Command(
        "untrack", "Stop tracking a source", operands: Operands("SOURCE...", countRange: 1...(.max), .trackedSources),
        details: [
            "Removes the source, and the accounts, avatars and history that belong to no other source. For a pattern, it also "
                + "removes the lists that are tracked only through that pattern. Before it erases history or past "
                + "memberships, it prompts on a terminal, and otherwise requires --yes."
        ], options: [yesOption, CacheLocation.option],
        examples: ["untrack org:acme", "untrack octocat 'team:acme/*' --yes"]
    ) { arguments in
        let sources = try arguments.operands.map(Source.init(parsing:))
        let location = CacheLocation(arguments)
        try location.requireNoServiceFallback("untrack", arguments.operands)
        let service = try ErasureService(location.writingConfiguration)
        try mapUntrackErrors {
            do {
                try untrackAndReport(sources, with: service, mayEraseHistory: arguments.isEnabled(yesOption))
            } catch let error as UntrackPlan.ConfirmationRequiredError {
                try confirmErasure(error.plan)
                try untrackAndReport(sources, with: service, mayEraseHistory: true)
            }
        }
        return ExitStatus.success
    }
}

private func untrackAndReport(_ sources: [Source], with service: ErasureService, mayEraseHistory: Bool) throws {
    let (plan, accountCounts) = try service.untrack(sources, mayEraseHistory: mayEraseHistory, at: .now)
    printToStandardError(zip(plan.items, accountCounts).map { $0.makeMessage(removedAccountCount: $1) })
    if plan.erasesHistory { printToStandardError("Erased \(plan.erasedHistorySummary).") }
}

/// Rethrows `CacheError.sourceNotTracked` without its usual advice to sync the source.
private func mapUntrackErrors(_ body: () throws -> Void) throws {
    do {
        try body()
    } catch CacheError.sourceNotTracked(let source, let trackedSources) {
        let suggestion = source.findSuggestion(among: trackedSources)
        throw UsageError(
            "Source \(source.name) is not tracked.",
            fix: suggestion.map { "Did you mean \($0)?" } ?? "Run 'ghcache status' to list the tracked sources.")
    }
}

private func confirmErasure(_ plan: UntrackPlan) throws {
    let warning = "This permanently erases \(plan.erasedHistorySummary)."
    guard File.standardInput.isTerminal && File.standardError.isTerminal else {
        throw UsageError(
            warning + " No source was untracked.",
            fix: "To confirm, add --yes. To keep a copy, first run: ghcache backup FILE")
    }
    try File.standardError.write(warning + " Continue? [y/N] ")
    let response = String(decoding: try File.standardInput.readAvailableBytes(), as: UTF8.self).trimmed.lowercased()
    guard response == "y" || response == "yes" else { throw Diagnostic("Canceled. No source was untracked.") }
}
