import Arguments
import Model
import Ownership
import Queries
import SyncEngine
import SyncFacade
import Synchronization
import Text

extension Command {
    static let check: Command = Command(
        "check", "Find stale handles in CODEOWNERS, OWNERS or any text",
        operands: Operands("PATH...", countRange: 1...(.max), .paths),
        details: [
            "Prints FILE:LINE for each user or team that was renamed, deleted or reassigned, or that lacks access. "
                + "In a directory, it checks CODEOWNERS, OWNERS, OWNERS_ALIASES, SECURITY_CONTACTS, MAINTAINERS, org.yaml, "
                + "teams.yaml, FUNDING.yml and .all-contributorsrc. The path '-' reads standard input.",
            """
              exit 0   every handle is valid
              exit 1   problems were found
              exit 3   some handles are unverified, or no handle was found
            """,
        ], options: CheckOptions.all,
        examples: [
            "check . --in org:acme", "check .github/CODEOWNERS --fetch --in collaborators:acme/widget",
            "check . --fetch --lock .github/handles.lock --fix", "check README.md --json",
        ]
    ) { arguments in
        let options = try CheckOptions(arguments)
        let outcome = try runCheck(options)
        try outcome.printReport()
        if options.outputFormat == .github, let path = arguments.environment["GITHUB_STEP_SUMMARY"]?.nonEmpty {
            try outcome.appendStepSummary(to: path)
        }
        return outcome.exitStatus
    }
}

private func runCheck(_ options: CheckOptions) throws -> CheckOutcome {
    do {
        var service = try CheckService(
            paths: options.paths, sources: options.sources, lockfilePath: options.lockfilePath,
            shouldFix: options.shouldFix,
            environment: options.arguments.environment)
        let fetchResult =
            options.shouldFetch
            ? try fetchHandles(service.handles, lockfile: service.lockfileContent, options: options) : nil
        let result = try service.run(
            cache: CacheLocation(options.arguments).makeReader(), lookupResult: fetchResult?.lookupResult)
        return CheckOutcome(
            options: options, result: result, fetchDiagnostic: fetchResult?.problem?.makeDiagnostics().first)
    } catch let error as CheckError {
        throw error.makeDiagnostic(options: options)
    } catch CacheError.notFound(let path) {
        throw Diagnostic(
            "No cache exists at \(path).", "Run 'ghcache sync', or query GitHub now: \(options.makeFetchCommandLine())"
        )
    }
}

private func fetchHandles(_ handles: Set<Handle>, lockfile: HandleLockfile, options: CheckOptions) throws
    -> HandleFetchResult
{
    let syncOptions = try SyncOptions(options.arguments)
    let sources = try options.sourceArguments.map { try syncOptions.parseSource(widenPattern($0)) }
    let location = CacheLocation(options.arguments)
    try location.requireNoServiceFallback("check", options.paths + ["--fetch"])
    let result = Mutex(HandleFetchResult())
    let disableAvatars: (inout SyncSettings) -> Void = { $0.fetchesAvatars = false }
    try syncOptions.withSyncService(in: location, configure: disableAvatars) { service, log in
        let fetchResult = try await service.fetchHandles(handles, sources: sources, lockfile: lockfile)
        for line in fetchResult.listFailures.messageLines { log.logInfo(line) }
        result.withLock { $0 = fetchResult }
    }
    return result.withLock { $0 }
}

/// Replaces a partial pattern such as `team:acme/sig-*` with `team:acme/*`, which is the only syncable form.
private func widenPattern(_ text: String) throws -> String {
    let source = try Source(parsing: text)
    return source.isPattern && source.slug != "*" ? "\(source.kind.rawValue):\(source.owner)/*" : text
}
