import Concurrency
import FoundationEssentials
import HTTP
import Model

/// The client for all GitHub API requests. It applies rate limiting, authentication, redirects and retries.
@SyncActor package final class API {
    package static let maxConcurrentRequests: Int = 4
    /// A rate limit that ends within this time is waited out. A longer one stops the sync.
    private static let maxRateLimitWait = Duration.seconds(90)
    /// This many consecutive failures indicate an outage rather than a problem with individual items.
    private static let maxConsecutiveFailures = 40
    private static let maxRedirectAndWaitCount = 8
    /// The token is rejected once one request has received a 401 response with this many different tokens.
    private static let maxTokensPerRequest = 3

    package let endpoint: Endpoint
    package let authenticator: Authenticator
    package private(set) var rateLimiter: RateLimiter
    /// The quota that this client has consumed: requests for REST, points for GraphQL.
    package internal(set) var spentQuota: [RateLimitResource: Int] = [:]
    package private(set) var hasReceivedResponse: Bool = false
    package private(set) var lastFailure: TransientFailure?
    /// The end of the most recent rate limit wait.
    package private(set) var rateLimitWaitDeadline: Timestamp?

    /// Whether the local clock was within `Duration.clockTolerance` of the `Date` header of the last response.
    package private(set) var isClockInSync: Bool = false
    /// The `Date` header of the last response that had one, minus the local time.
    package private(set) var clockOffset: Duration?

    /// Caches the results of `fetchVisibility(of:)`.
    var visibilityByOrganization: [String: OrganizationVisibility] = [:]
    /// Caches the entity ID that each name-based API path resolves to.
    var confirmedIDsByPath: [String: Int] = [:]

    private let network: NetworkSession
    private let reserveFraction: Double
    private let requestSemaphore = AsyncSemaphore(permitCount: maxConcurrentRequests)
    private var inFlightRequests: [(resource: RateLimitResource, cost: Int)] = []
    private var consecutiveFailureCount = 0

    /// `reserveFraction` is the fraction of each quota that this client must leave unused. `tokenProvider` renews
    /// `credential` after a 401 response.
    package init(
        endpoint: Endpoint, credential: Credential?, rateLimiter: RateLimiter, reserveFraction: Double,
        network: NetworkSession, tokenProvider: TokenProvider? = nil
    ) {
        self.endpoint = endpoint
        authenticator = Authenticator(credential: credential, provider: tokenProvider)
        self.rateLimiter = rateLimiter
        self.rateLimiter.prepareForSession(credentialDigest: credential?.digest, at: network.clock.now)
        self.reserveFraction = reserveFraction
        self.network = network
    }

    /// The current token, which a renewal replaces. Nil for anonymous access.
    package var credential: Credential? { authenticator.credential }

    /// The parameters of one API request.
    struct Call {
        var url: URL
        var resource: RateLimitResource = .core
        var accept: String = "application/vnd.github+json"
        var etag: String?
        var body: String?
        /// The expected quota cost.
        var cost: Int = 1
        var maxAttempts: Int = NetworkSession.maxAttempts
    }

    /// Sends `call`, retrying transient failures, and passes a 2xx or 304 response and its duration to `parse`.
    /// - Throws: `RequestFailure` if this request failed, or `StopReason` if the whole sync must stop.
    func send<Result>(_ call: Call, parse: (Response, Duration) throws -> Result) async throws -> Result {
        var call = call
        var failureCount = 0
        var unauthorizedTokens: Set<String> = []
        // Redirects and rate limit waits are bounded too, in case the server repeats them indefinitely.
        for _ in 0..<call.maxAttempts + Self.maxRedirectAndWaitCount {
            let reason: TransientFailure
            var isUnreachable = false
            do {
                let (response, duration) = try await sendWhenPermitted(call)
                if let redirectURL = try parseRedirectTarget(of: response, from: call.url) {
                    call.url = redirectURL
                    continue
                }
                if let result = try handleResponse(response, of: call, parse: { try parse(response, duration) }) {
                    return result
                }
                rateLimiter.recordRateLimitResponse(response, duration: duration, at: network.clock.now)
                continue
            } catch RetryReason.unauthorized(let token, let renewalCount) {
                let isRepeated = !unauthorizedTokens.insert(token).inserted
                if isRepeated || unauthorizedTokens.count >= Self.maxTokensPerRequest { authenticator.rejectToken() }
                try authenticator.checkUsable()
                try await authenticator.renewToken(after: renewalCount) { try await verifyRenewedCredential() }
                if credential?.token == token { try await network.backOff(afterFailures: 1) }
                continue
            } catch RetryReason.transientFailure(let failure) {
                reason = failure
            } catch let error as TransportError {
                if error.kind == .untrustedCertificate {
                    throw StopReason.untrustedCertificate(host: endpoint.apiHost, detail: error.reason)
                }
                if error.kind == .responseTooLarge { failureCount = call.maxAttempts }
                reason = .other(detail: error.reason)
                isUnreachable = error.kind == .unreachable
            }
            failureCount += 1
            consecutiveFailureCount += 1
            lastFailure = reason
            let isLastAttempt = failureCount >= (isUnreachable ? NetworkSession.maxAttempts : call.maxAttempts)
            if isLastAttempt && isUnreachable || consecutiveFailureCount >= Self.maxConsecutiveFailures {
                throw StopReason.unreachable(host: endpoint.apiHost, failure: .retriesExhausted(reason))
            }
            if isLastAttempt { throw RequestFailure.retriesExhausted(reason) }
            try await network.backOff(afterFailures: failureCount)
        }
        throw RequestFailure.retriesExhausted(.tooManyAttempts)
    }

    /// Returns the result of `parse`, or nil if the request was rate-limited and must be retried.
    private func handleResponse<Result>(_ response: Response, of call: Call, parse: () throws -> Result) throws
        -> Result?
    {
        guard response.statusCode < 500 else {
            throw RetryReason.transientFailure(.serverError(statusCode: response.statusCode))
        }
        do {
            if response.isRateLimited { throw RetryReason.rateLimited }
            let isSuccess = (200..<300).contains(response.statusCode) || response.statusCode == 304 && call.etag != nil
            let result = isSuccess ? try parse() : nil
            rateLimiter.recordAcceptedRequest()
            consecutiveFailureCount = 0
            hasReceivedResponse = true
            guard let result else { throw response.failure }
            return result
        } catch RetryReason.rateLimited {
            return nil
        }
    }

    /// Returns nil if `response` is not a redirect. Throws if the target is outside the API's origin.
    private func parseRedirectTarget(of response: Response, from url: URL) throws -> URL? {
        guard [301, 302, 307, 308].contains(response.statusCode), let location = response.headers["location"] else {
            return nil
        }
        guard let redirectURL = URL(string: location, relativeTo: url)?.absoluteURL,
            endpoint.hasSameOrigin(as: redirectURL)
        else {
            throw RequestFailure.crossHostRedirect
        }
        return redirectURL
    }

    /// Sends `call` once, as soon as the rate limiter and the concurrency limit allow it.
    private func sendWhenPermitted(_ call: Call) async throws -> (Response, Duration) {
        while true {
            if mustWaitForRenewal { try await authenticator.waitForRenewal() }
            var waitDeadline: Timestamp?
            let timedResponse: (Response, Duration)? = try await requestSemaphore.withPermit {
                if mustWaitForRenewal { return nil }
                try authenticator.checkUsable()
                guard let retryAt = try checkRateLimit(call) else { return try await performRequest(call) }
                waitDeadline = retryAt
                return nil
            }
            if let timedResponse { return timedResponse }
            guard let waitDeadline else { continue }
            rateLimitWaitDeadline = waitDeadline
            try await network.clock.sleep(until: waitDeadline)
        }
    }

    private var mustWaitForRenewal: Bool { authenticator.isRenewing && !Authenticator.isVerifyingRenewal }

    /// Returns nil if `call` may be sent now, or else the time to wait until.
    /// - Throws: `StopReason` if the wait would exceed `maxRateLimitWait`.
    private func checkRateLimit(_ call: Call) throws -> Timestamp? {
        let now = network.clock.now
        let cost = inFlightRequests.reduce(call.cost) { $0 + ($1.resource == call.resource ? $1.cost : 0) }
        switch rateLimiter.decision(
            for: call.resource, cost: cost, inFlightResources: inFlightRequests.map(\.resource),
            reserveFraction: reserveFraction,
            at: now)
        {
        case .proceed: return nil
        case .wait(let retryAt) where retryAt - now > Self.maxRateLimitWait:
            throw StopReason.secondaryRateLimit(until: retryAt)
        case .quotaExhausted(let retryAt) where retryAt - now > Self.maxRateLimitWait:
            throw StopReason.quotaExhausted(call.resource, until: retryAt)
        case .wait(let retryAt), .quotaExhausted(let retryAt): return retryAt
        }
    }

    private func performRequest(_ call: Call) async throws -> (Response, Duration) {
        var headers = ["Accept": call.accept, "X-GitHub-Api-Version": "2022-11-28"]
        let token = credential?.token
        let renewalCount = authenticator.renewalCount
        headers["Authorization"] = token.map { "Bearer " + $0 }
        headers["If-None-Match"] = call.etag
        headers["Content-Type"] = call.body.map { _ in "application/json" }
        inFlightRequests.append((call.resource, call.cost))
        defer {
            if let index = inFlightRequests.firstIndex(where: { $0 == (call.resource, call.cost) }) {
                inFlightRequests.remove(at: index)
            }
        }

        let request = Request(url: call.url, headers: headers, body: call.body, maxResponseByteCount: 4 << 20)
        let startTime = network.clock.now
        let response = try await network.send(request) {
            self.recordQuotaCost($0, for: call)
        }
        let now = network.clock.now
        isClockInSync = response.date.map { ($0 - now).isWithinClockTolerance } ?? false
        clockOffset = response.date.map { $0 - now } ?? clockOffset
        rateLimiter.recordResponse(response, for: call.resource, duration: now - startTime, at: now)
        if response.statusCode == 401, let token {
            throw RetryReason.unauthorized(token: token, renewalCount: renewalCount)
        }
        if token == credential?.token { try authenticator.recordResponse(response) }
        return (response, now - startTime)
    }

    /// Adds the quota cost of `response` to `spentQuota` and returns that cost.
    private func recordQuotaCost(_ response: Response, for call: Call) -> Int {
        let isFree =
            response.statusCode == 304 && credential != nil || response.statusCode == 401 || response.isRateLimited
        let cost = isFree || response.headers["x-ratelimit-limit"] == nil ? 0 : call.cost
        spentQuota[call.resource, default: 0] += cost
        return cost
    }
}
