import Arguments
import GitHub
import Queries
import Text

/// The server to send requests to, and the variables from which its token may be read.
struct ServerSelection {
    /// The variables that can hold a token for a server other than the one that runs an Actions workflow.
    private static let otherServerTokenVariables = TokenProvider.variableNames.filter { $0 != "GITHUB_TOKEN" }

    let endpoint: Endpoint
    /// The process's environment without the tokens that were meant for another server.
    private(set) var tokenEnvironment: [String: String]

    /// Selects `explicitURL`, or else the server of the Actions workflow, or else the server that a non-empty cache was
    /// synced from, or else the host that `gh` would use.
    init(explicitURL: String?, arguments: Arguments) throws {
        let environment = arguments.environment
        tokenEnvironment = environment
        if let explicitURL {
            endpoint = try Endpoint(parsing: explicitURL)
            return
        }
        // An unreadable cache is reported when the sync opens it.
        let cachedURL = try? CacheLocation(arguments).makeReader().withReadTransaction { try $0.findServer() }
        // A value that does not parse as a URL has no host to compare.
        let requestedEndpoint = environment["GH_HOST"].flatMap { try? Endpoint(parsing: $0) }
        if let actionsURL = Endpoint.findActionsAPIURL(in: environment) {
            endpoint = try Endpoint(parsing: actionsURL)
            try rejectAmbiguousToken(otherHost: requestedEndpoint?.host, namedBy: "GH_HOST is")
            try rejectAmbiguousToken(
                otherHost: cachedURL.map { try Endpoint(parsing: $0).host }, namedBy: "the cache was synced from")
        } else if let cachedURL {
            endpoint = try Endpoint(parsing: cachedURL)
            if let requestedEndpoint, requestedEndpoint.host != endpoint.host { ignore(requestedEndpoint) }
        } else {
            endpoint = try Endpoint(parsing: Endpoint.resolveDefaultHost(in: environment))
        }
    }

    /// Throws if the configuration names a host besides the workflow's, and has a token that may belong to that host.
    private func rejectAmbiguousToken(otherHost: String?, namedBy reason: String) throws {
        guard let otherHost, otherHost != endpoint.host,
            Self.otherServerTokenVariables.contains(where: { tokenEnvironment[$0]?.trimmed.nonEmpty != nil })
        else { return }
        throw UsageError(
            "Ambiguous server: GITHUB_API_URL selects \(endpoint.host), but \(reason) \(otherHost).",
            fix: "Set GHCACHE_API_URL to the API URL of the server that issued the token.")
    }

    /// Warns that `GH_HOST` does not apply, and removes the variables that hold the token for that host.
    private mutating func ignore(_ requestedEndpoint: Endpoint) {
        printToStandardError(
            "Warning: GH_HOST and its token are ignored, because this cache was synced from \(endpoint.host). "
                + "To sync from \(requestedEndpoint.host), select another cache with --db.")
        for name in requestedEndpoint.tokenVariableNames { tokenEnvironment[name] = nil }
    }
}
