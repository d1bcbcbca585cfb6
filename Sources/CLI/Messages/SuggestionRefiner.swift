import Arguments
import Messages
import Model
import Queries
import Query
import Text

/// Adapts the suggestions of an error to the cache that the failed command used, so that they work as printed.
struct SuggestionRefiner {
    private static let maxSuggestionCount = 5

    let program: Program
    let command: Command
    let arguments: Arguments

    /// Returns `error` itself unless the cache or the `--db` option changes its suggestions.
    func refineError(_ error: any Error) -> any Error {
        let refinedError = suggestTrackedSources(for: error) ?? error
        guard arguments.isSpecified(CacheLocation.option), let path = arguments.value(for: CacheLocation.option) else {
            return refinedError
        }
        let diagnostic = Diagnostic(for: refinedError)
        let nextSteps = diagnostic.nextSteps.map { addCachePath(path, toCommandsIn: $0) }
        return nextSteps == diagnostic.nextSteps ? refinedError : Diagnostic(diagnostic, nextSteps: nextSteps)
    }

    private func addCachePath(_ path: String, toCommandsIn text: String) -> String {
        let flag = CacheLocation.option.flag
        guard !text.contains(flag), !text.contains(Option.help.flag) else { return text }
        return program.commands.filter { $0.options.contains(CacheLocation.option) }.reduce(text) { text, command in
            let commandLine = "\(program.name) \(command.name)"
            return text.replacing(commandLine, with: "\(commandLine) \(flag) \(path.shellQuoted)")
        }
    }

    private func suggestTrackedSources(for error: any Error) -> (any Error)? {
        switch error {
        case let error as SourceError, QueryError.invalidSource(let error):
            return readCache { try refineSourceError(error, in: $0) }
        case QueryError.sourceWithoutQualifier(let token, let source):
            return readCache { try refineRangeError(token: token, source: source, in: $0) }
        case CacheError.sourceRetired(let source, let retiredAt):
            guard let timestamp = readCache({ try $0.findTimestamp(beforeRetirementOf: source, at: retiredAt) })
            else { return nil }
            let commandLine = "\(makeQueryCommandLine(for: source)) --at \(timestamp.iso8601StringWithMilliseconds)"
            return Diagnostic(Diagnostic(for: error), nextSteps: ["To list its former members, run: " + commandLine])
        default: return nil
        }
    }

    /// Returns nil if `source`, which `token` names without `in:`, is tracked.
    private func refineRangeError(token: String, source: Source, in queries: QueryService) throws -> Diagnostic? {
        guard try !queries.isTracked(source), let qualifier = Query.Qualifier(rawValue: source.kind.rawValue) else {
            return nil
        }
        let rangeError = QueryError.invalidRange(token: token, qualifier: qualifier)
        // Any other word may be no account at all, in which case syncing its source would fail.
        let namesAccount = try token.contains("@") || queries.findAccountID(login: source.target) != nil
        return namesAccount
            ? makeUntrackedDiagnostic(rangeError.usageError.cause, source: source) : Diagnostic(for: rangeError)
    }

    private func refineSourceError(_ error: SourceError, in queries: QueryService) throws -> Diagnostic? {
        let cause = error.usageError.cause
        switch error {
        case .unknownKind: return nil
        case .invalidTarget(let text, let kind):
            return makeChoiceDiagnostic(
                cause, sources: try queries.findTrackedSources(partiallyNamed: text).filter { $0.kind == kind })
        case .ambiguous(_, let candidates):
            // These commands can track any candidate. All others fail on a source that is not tracked.
            guard ![Command.sync.name, Command.daemon.name].contains(command.name), let candidate = candidates.first
            else { return nil }
            return makeChoiceDiagnostic(
                cause, sources: try queries.findTrackedSources(partiallyNamed: candidate.target))
                ?? makeNoCandidateDiagnostic(cause)
        case .invalidLogin(let text):
            return try refineLoginError(cause + " It names a source, not an account.", text: text, in: queries)
        }
    }

    /// Returns nil unless `text`, which was expected to be a login, names a source, a team or a repository.
    private func refineLoginError(_ cause: String, text: String, in queries: QueryService) throws -> Diagnostic? {
        let source: Source
        let trackedSources: [Source]
        do {
            source = try Source(parsing: text)
        } catch .ambiguous(_, let candidates) {
            guard let candidate = candidates.first else { return nil }
            trackedSources = try queries.findTrackedSources(partiallyNamed: candidate.target)
            return makeQueryDiagnostic(cause, sources: trackedSources)
                ?? makeNoCandidateDiagnostic(cause)
        } catch .invalidTarget(let target, let kind) {
            trackedSources = try queries.findTrackedSources(partiallyNamed: target).filter { $0.kind == kind }
            return makeQueryDiagnostic(cause, sources: trackedSources)
        } catch {
            return nil
        }
        return try queries.isTracked(source)
            ? makeQueryDiagnostic(cause, sources: [source]) : makeUntrackedDiagnostic(cause, source: source)
    }

    /// Offers `sources` in place of the invalid source. Returns nil if there are none.
    private func makeChoiceDiagnostic(_ cause: String, sources: [Source]) -> Diagnostic? {
        let names = sources.prefix(Self.maxSuggestionCount).map { "'\($0.name)'" }
        return names.isEmpty ? nil : makeUsageDiagnostic(cause, ["Did you mean \(names.joinedAsList("or"))?"])
    }

    /// Offers a query for each of `sources`. Returns nil if there are none.
    private func makeQueryDiagnostic(_ cause: String, sources: [Source]) -> Diagnostic? {
        sources.isEmpty ? nil : makeUsageDiagnostic(cause, sources.prefix(Self.maxSuggestionCount).map(describeQuery))
    }

    private func makeNoCandidateDiagnostic(_ cause: String) -> Diagnostic {
        let nextSteps = [
            "No tracked source has that name. To list them, run: ghcache status",
            "For the kinds of source that can be tracked, run: ghcache sync --help",
        ]
        return makeUsageDiagnostic(cause, nextSteps)
    }

    private func makeUntrackedDiagnostic(_ cause: String, source: Source) -> Diagnostic {
        guard source.isSyncable else { return makeNoCandidateDiagnostic(cause) }
        let syncStep = "Source \(source.name) is not tracked. To track it, run: ghcache sync \(source.name.shellQuoted)"
        return makeUsageDiagnostic(cause, [syncStep, "Then run: " + makeQueryCommandLine(for: source)])
    }

    private func describeQuery(for source: Source) -> String {
        "To list its members, run: " + makeQueryCommandLine(for: source)
    }

    private func makeQueryCommandLine(for source: Source) -> String { "ghcache query " + source.queryTerm.shellQuoted }

    private func makeUsageDiagnostic(_ cause: String, _ nextSteps: [String]) -> Diagnostic {
        Diagnostic(Diagnostic(cause, exitStatus: ExitStatus.usageError), nextSteps: nextSteps)
    }

    /// Returns nil if the cache cannot be read, because the user must then see the original error, not the cache's.
    private func readCache<Value>(_ body: (QueryService) throws -> Value?) -> Value? {
        try? CacheLocation(arguments).makeReader(allowsMaintenance: false).withReadTransaction(body)
    }
}

extension Timestamp {
    fileprivate var iso8601StringWithMilliseconds: String {
        let threeDigitFraction = String(1000 + milliseconds % 1000).suffix(3)
        return formatUTC("%Y-%m-%dT%H:%M:%S.\(threeDigitFraction)Z")
    }
}

extension Diagnostic {
    /// Copies the cause and the exit status of `diagnostic`.
    fileprivate init(_ diagnostic: Diagnostic, nextSteps: [String]) {
        cause = diagnostic.cause
        exitStatus = diagnostic.exitStatus
        self.nextSteps = nextSteps
    }
}
