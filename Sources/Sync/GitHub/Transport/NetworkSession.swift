import Concurrency
import FoundationEssentials
import HTTP
import Model

/// A log entry for one completed HTTP request, printed by `--verbose`.
package struct RequestLogEntry: Sendable {
    package let method: String
    package let url: String
    /// The HTTP status code, or the transport error if there was no response.
    package let outcome: String
    package let quotaCost: Int
}

/// The HTTP client, clock and request callback that `API` and `AvatarClient` share.
@SyncActor package final class NetworkSession {
    nonisolated static let maxAttempts: Int = 4

    package let clock: any WallClock
    /// The time at which the most recent request completed.
    package private(set) var lastActivityAt: Timestamp
    private let httpClient: HTTPClient
    private let onRequestCompleted: (@SyncActor (RequestLogEntry) -> Void)?

    package init(
        configuration: HTTPClient.Configuration, clock: any WallClock,
        onRequestCompleted: (@SyncActor (RequestLogEntry) -> Void)?
    )
        throws
    {
        httpClient = try HTTPClient(configuration)
        self.clock = clock
        self.onRequestCompleted = onRequestCompleted
        lastActivityAt = clock.now
    }

    deinit { httpClient.close() }

    /// Sends and logs `request`. `recordCost` charges the response to a quota and returns its cost.
    func send(_ request: Request, recordCost: (Response) -> Int = { _ in 0 }) async throws -> Response {
        func logRequest(_ outcome: String, cost: Int) {
            lastActivityAt = clock.now
            guard let onRequestCompleted else { return }
            // An avatar URL may contain a signature, which must not be logged.
            var components = URLComponents(url: request.url, resolvingAgainstBaseURL: false)
            components?.percentEncodedQueryItems?.removeAll { $0.name == "token" }
            let redactedURL = components?.string ?? ""
            onRequestCompleted(
                RequestLogEntry(
                    method: request.body == nil ? "GET" : "POST", url: redactedURL, outcome: outcome,
                    quotaCost: cost))
        }
        do {
            let response = try await httpClient.send(request)
            logRequest(String(response.statusCode), cost: recordCost(response))
            return response
        } catch let error as TransportError {
            logRequest(error.reason, cost: 0)
            throw error
        }
    }

    /// Sleeps for an exponential backoff: 500 ms after the first failure, doubling with each further failure.
    func backOff(afterFailures failureCount: Int) async throws {
        try await clock.sleep(until: clock.now + .milliseconds(250 << failureCount))
    }
}
