import Concurrency
import FoundationEssentials
import HTTP
import Model
import Text

/// Downloads avatars from the avatar host. This client never has access to the token.
@SyncActor package final class AvatarClient {
    package static let maxConcurrentRequests: Int = 32
    /// The requested width and height, which are sufficient for the terminal and the exports.
    static let sizeInPixels: Int = 128

    private let network: NetworkSession
    private var blockedUntil: Timestamp?

    package init(network: NetworkSession) { self.network = network }

    /// Downloads the avatar at `baseURL`. The caller must validate that the returned bytes are an image.
    package func fetchAvatar(_ baseURL: String, version: String?, signature: String?, etag: String?) async throws
        -> AvatarFetchResult
    {
        let separator = baseURL.contains("?") ? "&" : "?"
        let signedURL = baseURL + (signature.map { separator + "token=" + $0 } ?? "")
        guard var url = WebURL.validateURL(signedURL).flatMap({ URL(string: $0) }) else {
            return .unavailable(.notFound)
        }
        // `u=<version>` is a cache-busting query parameter.
        let query = [("s", String(Self.sizeInPixels))] + (version.map { [("u", $0)] } ?? [])
        url.append(queryItems: query.map { URLQueryItem(name: $0, value: $1) })
        var request = Request(
            url: url, headers: etag.map { ["If-None-Match": $0] } ?? [:], maxResponseByteCount: 2 << 20)
        request.followsRedirects = true

        var lastFailure = TransientFailure.tooManyAttempts
        for attempt in 0..<NetworkSession.maxAttempts {
            if attempt > 0 { try await network.backOff(afterFailures: attempt) }
            while let blockedUntil, blockedUntil > network.clock.now {
                try await network.clock.sleep(until: blockedUntil)
            }
            do {
                let response = try await network.send(request)
                switch response.statusCode {
                case 200: return .image(response.body, etag: response.etag)
                case 304 where etag != nil: return .notModified
                case 429:
                    let now = network.clock.now
                    blockedUntil = min(
                        response.parseRetryAfter(at: now) ?? now + .seconds(2 << attempt), now + .minutes(1))
                case ..<500: return .unavailable(.notFound)
                default: break
                }
                lastFailure = .avatarHostError(statusCode: response.statusCode)
            } catch let error as TransportError {
                if error.kind == .responseTooLarge { return .unavailable(.tooLarge) }
                lastFailure = .other(detail: [url.host(), error.reason].compactMap(\.self).joined(separator: ": "))
            }
        }
        throw RequestFailure.retriesExhausted(lastFailure)
    }
}
