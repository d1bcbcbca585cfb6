import FoundationEssentials
import HTTP
import Model
import Text

extension Response {
    /// Decodes the JSON body. Throws `RetryReason.transientFailure` if the body is malformed.
    func decode<Body: Decodable>(_ type: Body.Type = Body.self) throws -> Body {
        do {
            return try JSONDecoder().decode(type, from: Data(body))
        } catch {
            throw RetryReason.transientFailure(.malformedResponse)
        }
    }

    /// The `message` of an error response, truncated to one line. Any other body yields a placeholder.
    var errorMessage: String {
        struct Body: Decodable { let message: String }
        return (try? decode(Body.self).message.sanitizedForTerminal.truncated(to: 200)) ?? "no reason given"
    }

    /// Classifies an error response. GitHub's own errors have a `documentation_url`, unlike those of a proxy, or a
    /// `block` if the repository is blocked.
    var failure: RequestFailure {
        struct Body: Decodable {
            enum CodingKeys: String, CodingKey { case documentationURL = "documentation_url" }
            let documentationURL: String
        }
        struct BlockedBody: Decodable {
            struct Block: Decodable { let reason: String? }
            let block: Block
        }
        // A body that does not decode is another kind of error.
        if [403, 451].contains(statusCode), let body = try? decode(BlockedBody.self) {
            let reason = body.block.reason?.sanitizedForTerminal.truncated(to: 40)
            return .repositoryBlocked(statusCode: statusCode, reason: reason)
        }
        let isFromGitHub = statusCode != 407 && (try? decode(Body.self)) != nil
        if let ssoHeader = headers["x-github-sso"], ssoHeader.hasPrefix("required") {
            let authorizationURL = ssoHeader.split(separator: "url=", maxSplits: 1).dropFirst().first.map(String.init)
            return .needsSingleSignOn(url: authorizationURL.flatMap(WebURL.validateURL))
        }
        return isFromGitHub || statusCode == 401
            ? .errorResponse(statusCode: statusCode, message: errorMessage) : .nonGitHubResponse(statusCode: statusCode)
    }

    /// The server's current time, from the `Date` header.
    var date: Timestamp? { headers["date"].flatMap(Self.parseHTTPDate) }

    /// The token's sorted scopes, or nil if the header is missing, as it is for a token with fine-grained permissions.
    var oauthScopes: [String]? {
        headers["x-oauth-scopes"].map { $0.split(separator: ",").compactMap(\.trimmed.nonEmpty).sorted() }
    }

    /// The time at which the token expires, or nil if the header is missing or invalid.
    /// The format is `2025-02-04 16:42:10 UTC`, or has an offset such as `-0800` instead of `UTC`.
    var tokenExpiry: Timestamp? {
        let parts = (headers["github-authentication-token-expiration"] ?? "").split(separator: " ")
        guard parts.count == 3, let offset = parts[2] == "UTC" ? 0 : Int16(parts[2]).map(Int.init),
            let wallTime = Timestamp("\(parts[0]) \(parts[1])", format: "%Y-%m-%d %H:%M:%S")
        else { return nil }
        return wallTime - .minutes(offset / 100 * 60 + offset % 100)
    }

    var isRateLimited: Bool {
        guard statusCode == 403 else { return statusCode == 429 }
        let text = errorMessage.lowercased()
        return headers["retry-after"] != nil || headers["x-ratelimit-remaining"] == "0" || text.contains("rate limit")
            || text.contains("abuse detection")
    }

    /// Whether the `Link` header has a `next` relation. Its URLs are not used, because a 304 response omits them.
    var hasNextPage: Bool {
        (headers["link"] ?? "").split(separator: "<").contains { link in
            link.drop { $0 != ">" }.lowercased().split { !$0.isLetter }.contains("next")
        }
    }

    /// Parses the `X-RateLimit-*` headers, with the reset time converted to the local clock.
    func parseQuota(at now: Timestamp) -> Quota? {
        let parseHeader = { (name: String) in headers["x-ratelimit-" + name].flatMap { UInt32($0) }.map { Int($0) } }
        guard let limit = parseHeader("limit"), let remaining = parseHeader("remaining"),
            let reset = parseHeader("reset")
        else {
            return nil
        }
        // The reported reset time can be off by one second.
        return Quota(
            limit: limit, remaining: remaining, resetsAt: convertToLocalTime(Timestamp(seconds: reset + 1), at: now))
    }

    /// Parses the `Retry-After` header (seconds or an HTTP date) as a time on the local clock.
    func parseRetryAfter(at now: Timestamp) -> Timestamp? {
        guard let text = headers["retry-after"] else { return nil }
        if let seconds = UInt32(text) { return now + min(.seconds(max(seconds, 1)), Self.maxWait) }
        return Self.parseHTTPDate(text).map { max(convertToLocalTime($0, at: now), now + .seconds(1)) }
    }

    /// No GitHub rate limit window is longer. The cap keeps an invalid header from blocking syncs indefinitely.
    private static let maxWait = Duration.minutes(61)

    /// Converts `serverTime` to the local clock, capped at `maxWait` after `now`.
    private func convertToLocalTime(_ serverTime: Timestamp, at now: Timestamp) -> Timestamp {
        now + min(serverTime - (date ?? now), Self.maxWait)
    }

    private static func parseHTTPDate(_ text: String) -> Timestamp? {
        Timestamp(text, format: "%a, %d %b %Y %H:%M:%S GMT")
    }
}
