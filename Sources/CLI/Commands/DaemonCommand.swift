import Arguments
import Concurrency
import GitHub
import Model
import SyncEngine
import SyncFacade
import Text

private let intervalOption = Option(
    "interval", valueName: "DURATION", "Time between syncs (default: 15m)", environmentVariable: "GHCACHE_INTERVAL")

extension Command {
    static let daemon: Command = Command(
        "daemon", "Sync periodically, in the foreground", operands: Operands("[SOURCE...]", .sources),
        details: [
            "Tracks each SOURCE and the sources in GHCACHE_SOURCES, then periodically syncs all tracked sources. "
                + "Member lists are checked in every sync; profiles and avatars are checked once a day, unless --max-age is set. "
                + "The daemon reserves 20% of the rate limit for other tools. SIGHUP starts a sync immediately."
        ], options: SyncOptions.all + [intervalOption], examples: ["daemon", "daemon org:acme --interval 1h"]
    ) { arguments in
        guard let environmentSources = (arguments.environment["GHCACHE_SOURCES"] ?? "").shellWords else {
            throw UsageError(
                "Invalid value for GHCACHE_SOURCES: unterminated quote.",
                fix: "Use shell quoting, for example: org:acme 'search:location:berlin type:user'")
        }
        let options = try SyncOptions(arguments)
        let sources = try (arguments.operands + environmentSources).map(options.parseSource)
        let interval = try arguments.parseDuration(for: intervalOption) ?? .minutes(15)
        guard interval > .zero else {
            throw UsageError("Invalid interval: it must be greater than 0.", fix: "Use 1s or more; the default is 15m.")
        }
        let location = CacheLocation(arguments)

        _ = try ForegroundRunner.run(onHangUp: { runningDaemon?.requestPass() }) {
            let log = DaemonLog(verbosity: options.verbosity, environment: arguments.environment)
            runningDaemon = SyncService.makeDaemon(
                cache: location.writingConfiguration, sources: sources, interval: interval, hook: ChangeHook(arguments),
                environment: arguments.environment,
                makeSettings: { options.makeSettings(defaultMaxAge: .hours(24)) }, onEvent: log.handleEvent,
                onPassEnded: log.logPassOutcome)
            try await runningDaemon?.run()
        }
        return ExitStatus.success
    }
}

/// The daemon that the SIGHUP handler wakes.
@SyncActor private var runningDaemon: Daemon?
