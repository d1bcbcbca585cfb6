import Arguments
import Concurrency
import GitHub
import HTTP
import Messages
import Model
import Posix
import SyncEngine
import SyncFacade
import Text

/// The options shared by the commands that send requests to GitHub.
struct SyncOptions: Sendable {
    private enum APIMode: String, ParsableEnum {
        case auto, rest
    }

    private static let apiURL = Option(
        "api-url", valueName: "URL", "API URL of a GitHub Enterprise instance", environmentVariable: "GHCACHE_API_URL")
    private static let api = Option(
        "api", valueName: "MODE", "API for fetching profiles and teams", completion: .choices(APIMode.allNames),
        environmentVariable: "GHCACHE_API")
    private static let maxAge = Option(
        "max-age", valueName: "DURATION", "Skip profiles and avatars checked within DURATION",
        environmentVariable: "GHCACHE_MAX_AGE")
    private static let noAvatars = Option(
        "no-avatars", "Do not fetch avatars", environmentVariable: "GHCACHE_NO_AVATARS")
    private static let anonymous = Option(
        "anonymous", "Send requests without a token", environmentVariable: "GHCACHE_ANONYMOUS")
    private static let retryToken = Option(
        "retry-token", "Retry a recently rejected token immediately", environmentVariable: "GHCACHE_RETRY_TOKEN")
    private static let verbose = Option(
        "verbose", shortName: "v", "Log every request", environmentVariable: "GHCACHE_VERBOSE")
    private static let quiet = Option(
        "quiet", shortName: "q", "Print errors only", environmentVariable: "GHCACHE_QUIET")

    /// The options that select the server, the API and the token.
    static let connection: [Option] = [apiURL, api, anonymous, retryToken]
    static let all: [Option] =
        [CacheLocation.option] + connection + [maxAge, noAvatars, ChangeHook.option, verbose, quiet]

    static let sourceHelp: String = """
          LOGIN                     one account
          followers:LOGIN           and following:LOGIN; @me is the token's owner
          org:ORG                   members; outside:ORG for outside collaborators
          team:ORG/SLUG             and 'team:ORG/*' for every team
          contributors:OWNER/REPO   and stargazers:OWNER/REPO; both take 'OWNER/*'
          collaborators:OWNER/REPO  the accounts and teams with access
          search:QUERY              GitHub's user search, up to 1,000
          users:N                   the first N accounts, or users:all
        """

    let verbosity: SyncLog.Verbosity
    private let arguments: Arguments
    private let endpoint: Endpoint
    private let tokenProvider: TokenProvider
    private let usesGraphQL: Bool
    private let explicitMaxAge: Duration?

    init(_ arguments: Arguments) throws {
        self.arguments = arguments
        _ = try arguments.findExclusiveOption(among: [Self.verbose, Self.quiet])
        if arguments.isEnabled(Self.verbose) && !arguments.isSpecified(Self.quiet) {
            verbosity = .verbose
        } else {
            verbosity = arguments.isEnabled(Self.quiet) ? .quiet : .normal
        }
        let server = try ServerSelection(explicitURL: arguments.value(for: Self.apiURL), arguments: arguments)
        endpoint = server.endpoint
        tokenProvider = TokenProvider(endpoint: endpoint, environment: server.tokenEnvironment)
        usesGraphQL = try arguments.parseEnum(for: Self.api) != APIMode.rest
        explicitMaxAge = try arguments.parseDuration(for: Self.maxAge)
    }

    /// Parses a syncable source. A URL on another host is rejected, because the same login can belong to different
    /// accounts on different hosts.
    func parseSource(_ text: String) throws -> Source {
        let source = try Source(parsing: text)
        if !source.isSyncable {
            let fullPattern = "'\(source.kind.rawValue):\(source.owner)/*'"
            throw UsageError(
                "Cannot sync \(source.name): unsupported pattern.",
                fix: source.kind.traits.allowsPattern
                    ? "Sync \(fullPattern), and use the narrower pattern in queries."
                    : "Specify each source separately: \(source.kind.syntaxExample)")
        }
        guard let urlHost = Source.parseHost(from: text), urlHost != endpoint.host, urlHost != Endpoint.gitHubDotComHost
        else {
            return source
        }
        throw UsageError(
            "Cannot sync '\(text)': its host is \(urlHost), but the API host is \(endpoint.host).",
            fix:
                "To sync from that host, set GH_HOST=\(urlHost) and use a separate cache. "
                + "To sync from \(endpoint.host), pass \(source.name) instead."
        )
    }

    /// `defaultMaxAge` applies unless `--max-age` is set.
    func makeSettings(defaultMaxAge: Duration) -> SyncSettings {
        let isAnonymous = arguments.isEnabled(Self.anonymous)
        let httpConfiguration = HTTPClient.Configuration(
            userAgent: "ghcache/" + Release.version, caCertificatePath: arguments.environment["SSL_CERT_FILE"]?.nonEmpty
        )
        var settings = SyncSettings(endpoint: endpoint, httpConfiguration: httpConfiguration, credential: nil)
        settings.tokenProvider = isAnonymous ? nil : tokenProvider
        settings.isAnonymous = isAnonymous
        settings.retriesRejectedToken = arguments.isEnabled(Self.retryToken)
        settings.usesGraphQL = usesGraphQL
        settings.fetchesAvatars = !arguments.isEnabled(Self.noAvatars)
        settings.maxAge = explicitMaxAge ?? defaultMaxAge
        return settings
    }

    /// Runs `body` with a sync service in the foreground. A termination signal cancels `body` and ends the process.
    func withSyncService(
        in location: CacheLocation, configure: (inout SyncSettings) -> Void = { _ in },
        _ body: @escaping @SyncActor (SyncService, SyncLog) async throws -> Void
    ) throws {
        var configuredSettings = makeSettings(defaultMaxAge: .zero)
        // Without a token, even a 304 response counts against the rate limit.
        configuredSettings.anonymousMaxAge = explicitMaxAge ?? .hours(1)
        configure(&configuredSettings)
        let settings = configuredSettings
        let signal = try ForegroundRunner.run {
            let log = SyncLog(verbosity: verbosity, environment: arguments.environment)
            defer { log.clearProgress() }
            try await body(
                SyncService(cache: location.writingConfiguration, settings: settings, onEvent: log.handleEvent), log)
        }
        guard let signal else { return }
        printToStandardError("Interrupted. Progress is saved, and the next sync resumes from it.")
        SignalPipe.terminate(bySignal: signal)
    }
}
