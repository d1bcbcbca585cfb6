import HTTP
import Model

/// Decides when a request may be sent under GitHub's primary and secondary rate limits.
/// The state is stored in the cache so that limits survive a restart. The raw values of both `CodingKeys` enums are the
/// stored format and must not change.
package struct RateLimiter: Hashable, Codable, Sendable {
    enum Decision: Equatable {
        case proceed
        /// A secondary rate limit or a per-minute budget applies.
        case wait(until: Timestamp)
        /// The primary quota is used up, apart from the reserve.
        case quotaExhausted(until: Timestamp)
    }

    /// The request count and server time used in one second.
    private struct UsageSample: Hashable, Codable {
        var second: Timestamp
        var restRequestCount = 0
        var graphQLMilliseconds = 0
        var totalMilliseconds = 0
        /// The duration of the slowest GraphQL request, or nil if there was none.
        var maxGraphQLMilliseconds: Int?

        private enum CodingKeys: String, CodingKey {
            case second = "second"
            case restRequestCount = "restRequests"
            case graphQLMilliseconds = "graphQLMilliseconds"
            case totalMilliseconds = "milliseconds"
            case maxGraphQLMilliseconds = "maxGraphQLMilliseconds"
        }
    }

    // These are 75% of GitHub's per-minute limits, because the user's other tools share those limits.
    private static let maxRESTRequestsPerMinute = 675
    private static let maxGraphQLMillisecondsPerMinute = 45_000
    private static let maxTotalMillisecondsPerMinute = 67_500

    package private(set) var quotas: [RateLimitResource: Quota] = [:]
    private var credentialDigest: String?
    private var blockedUntil: Timestamp?
    private var consecutiveRateLimitCount = 0
    /// Whether the server has rate limiting disabled, which an Enterprise Server allows.
    private var isUnlimited = false
    private var recentSamples: [UsageSample] = []
    private var lastRESTMilliseconds = 0
    private var lastResponseAt: Timestamp?

    package init() {}

    /// Discards stored state that no longer applies: the quotas if the token has changed, and everything if the clock
    /// has been set back since the state was recorded.
    mutating func prepareForSession(credentialDigest digest: String?, at now: Timestamp) {
        let latestValidDeadline = now + .minutes(65)
        let deadlines = quotas.values.map(\.resetsAt) + [blockedUntil].compactMap(\.self)
        if lastResponseAt ?? now > now || deadlines.contains(where: { $0 > latestValidDeadline }) {
            self = RateLimiter()
        }
        if digest != credentialDigest { quotas = [:] }
        credentialDigest = digest
    }

    /// Returns whether a request may be sent at `now`. `cost` must include the in-flight requests, because the stored
    /// quotas do not reflect them yet. `inFlightResources` has one element for each of those requests.
    func decision(
        for resource: RateLimitResource, cost: Int, inFlightResources: [RateLimitResource], reserveFraction: Double,
        at now: Timestamp
    ) -> Decision {
        if let quota = quotas[resource], quota.resetsAt > now,
            quota.remaining - cost < Int(Double(quota.limit) * reserveFraction)
        {
            return .quotaExhausted(until: quota.resetsAt)
        }
        if let blockedUntil, blockedUntil > now { return .wait(until: blockedUntil) }
        let samples = recentSamples.filter { Self.isRecent($0, at: now) }
        guard !isUnlimited, let oldestSample = samples.first else { return .proceed }
        // A GraphQL request takes far longer than a REST request, and its duration depends on the batch size.
        let pendingGraphQLCount = (inFlightResources + [resource]).count { $0 == .graphql }
        let pendingRESTCount = inFlightResources.count + 1 - pendingGraphQLCount
        let pendingGraphQLMilliseconds = pendingGraphQLCount * (samples.compactMap(\.maxGraphQLMilliseconds).max() ?? 0)
        let pendingMilliseconds = pendingGraphQLMilliseconds + pendingRESTCount * lastRESTMilliseconds
        let exceedsResourceBudget =
            resource == .graphql
            ? samples.reduce(pendingGraphQLMilliseconds) { $0 + $1.graphQLMilliseconds }
                > Self.maxGraphQLMillisecondsPerMinute
            : samples.reduce(pendingRESTCount) { $0 + $1.restRequestCount } > Self.maxRESTRequestsPerMinute
        let exceedsTimeBudget =
            samples.reduce(pendingMilliseconds) { $0 + $1.totalMilliseconds } > Self.maxTotalMillisecondsPerMinute
        return exceedsResourceBudget || exceedsTimeBudget ? .wait(until: oldestSample.second + .seconds(61)) : .proceed
    }

    /// Updates the quota and the per-minute usage from `response`.
    mutating func recordResponse(
        _ response: Response, for resource: RateLimitResource, duration: Duration, at now: Timestamp
    ) {
        lastResponseAt = now
        let quota = response.parseQuota(at: now)
        if response.statusCode == 200 { isUnlimited = quota == nil }
        // The rate limit headers of a 401 response describe the anonymous quota.
        if var quota, response.statusCode != 401 {
            // Responses can arrive out of order, so within one window the lowest `remaining` is the most recent.
            if let storedQuota = quotas[resource], storedQuota.resetsAt > now,
                abs((quota.resetsAt - storedQuota.resetsAt).milliseconds) < 2500
            {
                quota.remaining = min(quota.remaining, storedQuota.remaining)
            }
            quotas[resource] = quota
        }

        let second = Timestamp(seconds: now.milliseconds / 1000)
        recentSamples.removeAll { !Self.isRecent($0, at: now) }
        var sample = recentSamples.last?.second == second ? recentSamples.removeLast() : UsageSample(second: second)
        let milliseconds = min(max(duration.milliseconds, 0), 10_000)
        sample.totalMilliseconds += milliseconds
        if resource == .graphql {
            sample.graphQLMilliseconds += milliseconds
            sample.maxGraphQLMilliseconds = max(sample.maxGraphQLMilliseconds ?? 0, milliseconds)
        } else {
            sample.restRequestCount += 1
            lastRESTMilliseconds = milliseconds
        }
        recentSamples.append(sample)
    }

    mutating func recordAcceptedRequest() { consecutiveRateLimitCount = 0 }

    /// Blocks all requests until the `Retry-After` time of `response`, or applies exponential backoff if the header is
    /// missing. An exhausted primary quota needs neither, because `quotas` covers it.
    mutating func recordRateLimitResponse(_ response: Response, duration: Duration, at now: Timestamp) {
        let retryAt = response.parseRetryAfter(at: now)
        if retryAt == nil, let quota = response.parseQuota(at: now), quota.remaining == 0, quota.resetsAt > now {
            return
        }
        // Requests that were in flight together increase the backoff only once.
        if blockedUntil.map({ $0 <= now - duration }) ?? true { consecutiveRateLimitCount += 1 }
        let backoff = Duration.minutes(1 << min(max(consecutiveRateLimitCount - 1, 0), 6))
        blockedUntil = max(blockedUntil ?? now, retryAt ?? now + backoff)
    }

    private static func isRecent(_ sample: UsageSample, at now: Timestamp) -> Bool {
        sample.second > now - .seconds(61) && sample.second <= now
    }

    private enum CodingKeys: String, CodingKey {
        case quotas = "quotas"
        case credentialDigest = "credential"
        case blockedUntil = "pausedUntil"
        case consecutiveRateLimitCount = "refusalsInARow"
        case isUnlimited = "isUnlimited"
        case recentSamples = "recent"
        case lastRESTMilliseconds = "lastMilliseconds"
        case lastResponseAt = "observedAt"
    }
}
