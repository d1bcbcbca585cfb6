import FoundationEssentials
import Text

/// The parts of a GitHub web URL or SSH clone URL that identify a source.
struct SourceURL {
    /// The owner, followed by the repository or team if there is one.
    let targetComponents: [String]
    /// The path components after the first two, followed by the value of the `tab` query parameter.
    let kindHints: [String]
    /// Whether the path starts with `/orgs`.
    let isOrganizationPage: Bool
    /// The lowercase host name without `www.`.
    let host: String?
    /// The value of the `q` query parameter, if the URL is that of a search page.
    let searchQuery: String?

    /// Returns nil unless `text` starts with `http://`, `https://`, `git@`, `github.com/` or `www.github.com/`.
    init?(_ text: String) {
        let cloneHostAndPath = text.droppingPrefixIgnoringCase("git@").map { String($0.map { $0 == ":" ? "/" : $0 }) }
        let hostAndPath = cloneHostAndPath ?? WebURL.removeScheme(from: text)
        guard
            hostAndPath != text
                || (text.droppingPrefixIgnoringCase("www.") ?? text).droppingPrefixIgnoringCase("github.com/") != nil,
            let components = URLComponents(string: "https://" + hostAndPath)
        else { return nil }
        let path = components.path.split(separator: "/").map(String.init)
        host = components.host.map { ($0.droppingPrefixIgnoringCase("www.") ?? $0).lowercased() }
        let query = components.percentEncodedQuery.flatMap {
            URLComponents(string: "?" + $0.replacing("+", with: "%20"))
        }
        searchQuery = path == ["search"] ? query?.queryItems?.first { $0.name == "q" }?.value : nil
        isOrganizationPage = path.first?.lowercased() == "orgs"
        if isOrganizationPage {
            let isTeamsPage = path.dropFirst(2).first?.lowercased() == "teams"
            let teamComponents = isTeamsPage ? [path.dropFirst(3).first ?? "*"] : []
            targetComponents = path.dropFirst().prefix(1) + teamComponents
        } else {
            targetComponents = Array(path.prefix(2))
        }
        kindHints = path.dropFirst(2) + (components.queryItems ?? []).filter { $0.name == "tab" }.compactMap(\.value)
    }
}
