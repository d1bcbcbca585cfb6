/// A rate limit resource. The raw value is sent in the `x-ratelimit-resource` header.
package enum FakeRateLimitResource: String, Sendable {
    case core
    case search
    case graphql
}

/// A request and the status code of its response.
package struct FakeRequestLogEntry: Sendable {
    package let request: FakeRequest
    /// The HTTP status code, or 0 if the connection was reset or stalled.
    package let statusCode: Int
    /// The time at which the request arrived, as returned by `FakeOptions.now`.
    package let arrivalTime: Double
}

/// Request counters since the server started or `FakeGitHub.resetStats()` was last called.
package struct FakeStats: Sendable {
    package internal(set) var requestCount: Int = 0
    package internal(set) var notModifiedCount: Int = 0
    /// The number of requests that the primary or the secondary rate limit rejected.
    package internal(set) var rateLimitedCount: Int = 0
    /// The maximum number of REST and GraphQL requests that were in flight at the same time.
    package internal(set) var peakConcurrency: Int = 0
    package internal(set) var peakAvatarConcurrency: Int = 0
    package internal(set) var wasTokenSentToAvatarHost: Bool = false
    var pointsByResource: [FakeRateLimitResource: Int] = [:]

    package func usedPoints(for resource: FakeRateLimitResource) -> Int { pointsByResource[resource, default: 0] }
}
