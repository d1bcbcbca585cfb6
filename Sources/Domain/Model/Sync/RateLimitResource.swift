/// A category of API requests for which GitHub has a separate rate limit quota.
package enum RateLimitResource: String, CaseIterable, Codable, CodingKeyRepresentable, Sendable {
    case core = "core"
    case search = "search"
    case graphql = "graphql"
}
