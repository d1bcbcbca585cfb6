import FoundationEssentials
import HTTP
import Model
import Text

/// The location of a GitHub server's API.
package struct Endpoint: Hashable, Sendable {
    package static let gitHubDotComHost: String = "github.com"

    /// The host name that identifies the server in `gh` and in the cache.
    package let host: String
    private let rootURL: URL

    /// Parses an API URL, or a host name in the format of `GH_HOST`.
    package init(parsing text: String) throws(InvalidEndpointError) {
        let input = text.trimmed
        let hasScheme = input.contains("://")
        guard var components = URLComponents(string: hasScheme ? input : "https://" + input),
            let scheme = components.scheme?.lowercased(), ["http", "https"].contains(scheme),
            let hostName = components.host?.lowercased().nonEmpty, components.user == nil, components.query == nil,
            components.fragment == nil
        else {
            throw InvalidEndpointError()
        }
        let baseHost =
            hostName.droppingPrefixIgnoringCase("api.") ?? hostName.droppingPrefixIgnoringCase("www.") ?? hostName
        let hasAPIHost = Self.isCloud(baseHost)
        host = hasAPIHost ? baseHost : hostName
        components.scheme = baseHost == "github.localhost" ? "http" : scheme
        components.host = hasAPIHost ? "api." + baseHost : hostName
        components.path = components.path.split(separator: "/").map { "/" + $0 }.joined()
        if components.path.isEmpty && !hasAPIHost && !hasScheme { components.path = "/api/v3" }
        guard let rootURL = components.url else {
            throw InvalidEndpointError()
        }
        self.rootURL = rootURL
    }

    /// The variables from which gh reads the token for this server, in order of precedence.
    package var tokenVariableNames: [String] {
        Self.isCloud(host) ? ["GH_TOKEN", "GITHUB_TOKEN"] : ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"]
    }

    /// The root URL of the API. Parsing this string yields an equal endpoint.
    package var rootURLString: String { rootURL.absoluteString }

    package var isEnterpriseServer: Bool { rootURL.path().hasSuffix("/api/v3") }

    /// The host to which API requests are sent.
    package var apiHost: String { rootURL.host() ?? host }

    /// Whether the connection uses HTTPS or loopback.
    package var isSafeForTokens: Bool { rootURL.scheme == "https" || rootURL.isLoopback }

    var graphQLURL: URL {
        (isEnterpriseServer ? rootURL.deletingLastPathComponent() : rootURL).appending(path: "graphql")
    }

    func makeURL(_ path: String, _ query: [(name: String, value: String)] = []) -> URL {
        let url = rootURL.appending(path: path)
        guard !query.isEmpty, var components = URLComponents(url: url, resolvingAgainstBaseURL: false) else {
            return url
        }
        components.queryItems = query.map { URLQueryItem(name: $0.name, value: $0.value) }
        // Servers decode an unescaped `+` as a space, which would turn a search for "c++" into "c".
        components.percentEncodedQuery = components.percentEncodedQuery?.replacing("+", with: "%2B")
        return components.url ?? url
    }

    /// Returns whether `url` has the API's scheme, host and port and no user name. Only such URLs may receive the
    /// token.
    func hasSameOrigin(as url: URL) -> Bool {
        url.scheme == rootURL.scheme && url.host()?.lowercased() == rootURL.host() && url.port == rootURL.port
            && url.user() == nil
    }

    private static func isCloud(_ host: String) -> Bool {
        [gitHubDotComHost, "github.localhost"].contains(host) || host.hasSuffix(".ghe.com")
    }
}

/// The input is not an HTTP(S) URL without credentials, query or fragment. The error omits the input because it may
/// contain a password.
package struct InvalidEndpointError: Error {}
