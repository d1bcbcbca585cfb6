import Arguments
import Export
import Model
import Posix
import Queries
import Text

private let rebuildIndexOption = Option("rebuild-index", "Rebuild the search index first")
private let checkOption = Option("check", "Exit with 3 if a source is outdated or a problem is recorded")
private let maxAgeOption = Option("max-age", valueName: "DURATION", "Maximum age of a source for --check (default: 1d)")

extension Command {
    static let status: Command = Command(
        "status", "Show tracked sources, pending work, rate limits and daemon state",
        details: ["--check is for monitors. It uses no network, and prints one line for each cause of a failure."],
        options: [
            DataOptions.json, checkOption, maxAgeOption, rebuildIndexOption, Console.colorOption, CacheLocation.option,
        ],
        examples: ["status", "status --json", "status --check --max-age 2h"]
    ) { arguments in
        _ = try arguments.findExclusiveOption(among: [checkOption, DataOptions.json])
        let cache = CacheLocation(arguments).makeReader()
        let isChecking = arguments.isEnabled(checkOption)
        let maxAge = try arguments.parseDuration(for: maxAgeOption)
        guard isChecking || maxAge == nil else {
            throw UsageError("Option --max-age requires --check.", fix: "Add --check.")
        }
        if arguments.isEnabled(rebuildIndexOption) { try cache.rebuildIndex() }
        if isChecking { return try checkHealth(of: cache, maxAge: maxAge ?? CacheStatus.defaultMaxAge) }
        let status = try cache.withReadTransaction { try $0.loadStatus(ofCacheAt: cache.path) }
        if arguments.isEnabled(DataOptions.json) {
            try File.standardOutput.write(status.makeJSONValue(at: .now).jsonString + "\n")
        } else {
            try Console(arguments).printSections(status.makeSections(at: .now))
        }
        return ExitStatus.success
    }
}

/// Prints the causes of a failure. A missing or unreadable cache is one such cause, so that a monitor has only one
/// failure status to handle.
private func checkHealth(of cache: CacheReader, maxAge: Duration) throws -> Int32 {
    let failureLines: [String]
    do {
        let status = try cache.withReadTransaction { try $0.loadStatus(ofCacheAt: cache.path) }
        if let warning = status.makeTokenExpiryWarning(at: .now) { printToStandardError("Warning: " + warning) }
        failureLines = status.makeFailureLines(maxAge: maxAge, at: .now)
    } catch {
        failureLines = [Diagnostic(for: error).oneLineText]
    }
    try File.standardOutput.write(failureLines.map { $0.sanitizedForTerminal + "\n" }.joined())
    return failureLines.isEmpty ? ExitStatus.success : ExitStatus.incomplete
}
