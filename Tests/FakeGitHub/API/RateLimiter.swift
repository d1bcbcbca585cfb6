/// A secondary rate limit, which rejects all API requests until `endTime`.
struct SecondaryRateLimit {
    let endTime: Double
    let status: Int
    let sendsRetryAfter: Bool
}

/// Enforces the primary and secondary rate limits. All timestamps use the server's clock, including its skew.
struct RateLimiter {
    /// The key that identifies one primary quota.
    struct Bucket: Hashable {
        let resource: FakeRateLimitResource
        let isAnonymous: Bool

        init(for request: FakeRequest) {
            if request.kind == .graphql {
                resource = .graphql
            } else {
                resource = request.path.hasPrefix("/search/") ? .search : .core
            }
            isAnonymous = request.token == nil
        }

        func getQuota(_ options: FakeOptions) -> Int {
            if resource == .search { return isAnonymous ? 10 : 30 }
            return isAnonymous ? options.anonymousQuota : options.quota
        }
    }

    /// The usage of one quota in the current rate limit window.
    private struct Window {
        let resetTime: Double
        var usedPoints = 0
    }

    var secondaryLimit: SecondaryRateLimit?
    private var windows: [Bucket: Window] = [:]

    /// Returns the error response if a rate limit is exceeded, or nil if the request is allowed.
    mutating func makeRejection(in bucket: Bucket, at time: Double, _ options: FakeOptions) -> HTTPResponse? {
        if let secondaryLimit, time < secondaryLimit.endTime {
            var response = HTTPResponse.makeError(secondaryLimit.status, "You have exceeded a secondary rate limit.")
            if secondaryLimit.sendsRetryAfter {
                response.headers["retry-after"] = String(Int((secondaryLimit.endTime - time).rounded(.up)))
            }
            return response
        }
        guard !options.isRateLimitDisabled,
            getCurrentWindow(of: bucket, at: time, options).usedPoints >= bucket.getQuota(options)
        else {
            return nil
        }
        let message = "API rate limit exceeded for \(bucket.isAnonymous ? "127.0.0.1" : "user ID 1")."
        var response: HTTPResponse =
            bucket.resource == .graphql ? .makeGraphQLError(type: "RATE_LIMITED", message) : .makeError(403, message)
        response.headers.merge(chargePoints(0, to: bucket, at: time, options)) { $1 }
        return response
    }

    /// Adds `cost` to the used points of `bucket`, and returns the updated `x-ratelimit-*` headers.
    mutating func chargePoints(
        _ cost: Int, to bucket: Bucket, at time: Double, _ options: FakeOptions
    ) -> [String: String] {
        guard !options.isRateLimitDisabled else { return [:] }
        var window = getCurrentWindow(of: bucket, at: time, options)
        window.usedPoints += cost
        windows[bucket] = window
        return [
            "x-ratelimit-limit": String(bucket.getQuota(options)),
            "x-ratelimit-remaining": String(max(0, bucket.getQuota(options) - window.usedPoints)),
            "x-ratelimit-used": String(window.usedPoints),
            "x-ratelimit-reset": String(Int(window.resetTime)),
            "x-ratelimit-resource": bucket.resource.rawValue,
        ]
    }

    private func getCurrentWindow(of bucket: Bucket, at time: Double, _ options: FakeOptions) -> Window {
        if let window = windows[bucket], time < window.resetTime { return window }
        let durationSeconds =
            bucket.resource == .search ? min(60, options.rateLimitWindowSeconds) : options.rateLimitWindowSeconds
        return Window(resetTime: (time + durationSeconds).rounded(.up))
    }
}
