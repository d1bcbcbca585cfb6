import Arguments
import Export
import GitHub
import Model
import Posix
import Queries
import Screens
import SyncEngine
import SyncFacade
import Synchronization
import TerminalUI

extension Command {
    static let doctor: Command = Command(
        "doctor", "Check the token, the sources, GitHub's behavior and the cache",
        details: [
            "Sends a few requests for each source and for each undocumented behavior of GitHub that syncs rely on. "
                + "It changes nothing, and exits with 1 if any check is an error.",
            "The output is meant for a bug report. It names the API URL and your sources, but no token, profile text, "
                + "secret team or private repository.",
        ],
        options: [DataOptions.json, Console.colorOption, CacheLocation.option] + SyncOptions.connection,
        examples: ["doctor", "doctor --json"]
    ) { arguments in
        let console = try Console(arguments)
        let groups = try collectFindings(arguments).filter { !$0.findings.isEmpty }
        let findings = groups.flatMap(\.findings)
        if arguments.isEnabled(DataOptions.json) {
            var writer = RecordWriter(.json(Finding.jsonFields), to: .standardOutput)
            for finding in findings { try writer.write(finding) }
            try writer.finish()
        } else {
            try console.printSections(
                groups.map { Section(header: .makeHeading($0.title), text: $0.findings.map(\.row)) })
        }
        return findings.contains { $0.status == .error } ? ExitStatus.failure : ExitStatus.success
    }
}

private func collectFindings(_ arguments: Arguments) throws -> [(title: String, findings: [Finding])] {
    let settings = try SyncOptions(arguments).makeSettings(defaultMaxAge: .zero)
    let (cache, cacheFindings) = diagnoseCache(at: CacheLocation(arguments))
    // Another server numbers its entities differently, so the cached sources do not apply to it.
    let isCachedServer = try cache?.server.map(Endpoint.init(parsing:)) ?? settings.endpoint == settings.endpoint
    let server = try diagnoseServer(settings: settings, status: isCachedServer ? cache?.status : nil)
    let connectionFindings = server.makeConnectionFindings(
        apiURL: settings.endpoint.rootURLString, isTokenExpected: cache?.wasTokenUsed == true && !settings.isAnonymous,
        at: .now)
    let otherServerFinding = Finding(
        "sources", .warning, "Not requested, because the cache was synced from another API URL.")
    return [
        ("Connection", connectionFindings), ("Sources", isCachedServer ? server.sourceFindings : [otherServerFinding]),
        ("Assumptions about GitHub", server.assumptionFindings),
        (
            "This machine",
            try [Finding("version", .ok, "ghcache " + Release.version)] + cacheFindings + inspectSystem(arguments)
        ),
    ]
}

/// A cache that cannot be read is a finding, so that the other checks still run.
private func diagnoseCache(at location: CacheLocation) -> (diagnosis: CacheDiagnosis?, findings: [Finding]) {
    do {
        let diagnosis = try DiagnosisService.diagnoseCache(location.makeReader(allowsMaintenance: false))
        return (diagnosis, diagnosis.makeFindings(at: .now))
    } catch CacheError.notFound {
        return (nil, [Finding("cache", .warning, "No cache exists yet. Run: ghcache sync SOURCE")])
    } catch {
        return (nil, [Finding("cache", .error, Diagnostic(for: error).oneLineText)])
    }
}

private func diagnoseServer(settings: SyncSettings, status: CacheStatus?) throws -> ServerDiagnosis {
    let result = Mutex(ServerDiagnosis())
    let signal = try ForegroundRunner.run {
        let diagnosis = await DiagnosisService.diagnoseServer(settings: settings, status: status)
        result.withLock { $0 = diagnosis }
    }
    if let signal { SignalPipe.terminate(bySignal: signal) }
    return result.withLock { $0 }
}

/// Returns the findings about the systemd units and the terminal.
private func inspectSystem(_ arguments: Arguments) throws -> [Finding] {
    let units = try UnitState.Manager.allCases.compactMap { try UnitState(in: $0, environment: arguments.environment) }
    let unitFindings = units.isEmpty ? [Finding("unit", .ok, "No systemd unit was found.")] : units.map(\.finding)
    // If standard output is redirected to a file for a bug report, standard error may still be the terminal.
    let console = try Console(arguments, on: File.standardOutput.isTerminal ? .standardOutput : .standardError)
    return unitFindings + [console.detectGraphicsCapabilities().finding]
}
