import Dispatch
import Synchronization

/// Passes each request through the interceptor, the rate limiter and its endpoint, and updates the log and the
/// statistics.
final class RequestDispatcher: Sendable {
    /// The mutable state that all connection threads share.
    struct SharedState {
        var options: FakeOptions
        var serverState: FakeServerState
        var interceptor: FakeGitHub.Interceptor?
        var rateLimiter = RateLimiter()
        var stats = FakeStats()
        var log: [FakeRequestLogEntry] = []
        var inFlightCounts: [FakeRequest.Kind: Int] = [:]
    }

    let sharedState: Mutex<SharedState>
    private let avatarBaseURL: String
    private let stopSemaphore = DispatchSemaphore(value: 0)

    init(options: FakeOptions, avatarBaseURL: String) {
        sharedState = Mutex(SharedState(options: options, serverState: FakeServerState(options)))
        self.avatarBaseURL = avatarBaseURL
    }

    /// Ends all current and future simulated delays, so that the server can stop promptly.
    func cancelDelays() { stopSemaphore.signal() }

    func handleRequest(_ request: FakeRequest) -> ResponseDelivery {
        let (options, interceptor) = sharedState.withLock {
            $0.recordArrival(of: request)
            return ($0.options, $0.interceptor)
        }
        let arrivalTime = options.now()
        sleepUnlessStopped(options.latency)
        var delivery = performAction(interceptor?(request) ?? .serve, on: request)
        if delivery.response.headers["date"] == nil {
            delivery.response.headers["date"] = Timestamp.formatHTTPDate(Int(options.serverTime))
        }
        sharedState.withLock {
            $0.recordCompletion(
                FakeRequestLogEntry(request: request, statusCode: delivery.response.status, arrivalTime: arrivalTime))
        }
        return delivery
    }

    private func performAction(_ action: FakeAction, on request: FakeRequest) -> ResponseDelivery {
        switch action {
        case .serve: return ResponseDelivery(response: makeResponse(to: request))
        case .exceedResourceLimits(let ids):
            return ResponseDelivery(
                response: makeResponse(to: request) { ids.contains($0) ? .resourceLimitsExceeded : nil })
        case .forbidNodes: return ResponseDelivery(response: makeResponse(to: request) { _ in .forbidden })
        case .truncateBody: return ResponseDelivery(response: makeResponse(to: request), mode: .truncatedBody)
        case .sendInfiniteBody: return ResponseDelivery(response: HTTPResponse(status: 200), mode: .infiniteBody)
        case .resetConnection: return ResponseDelivery(response: HTTPResponse(status: 0), mode: .connectionReset)
        case .stall: return ResponseDelivery(response: HTTPResponse(status: 0), mode: .noResponse)
        case .respond(let status, let headers, let body):
            let normalizedHeaders = Dictionary(headers.map { ($0.key.lowercased(), $0.value) }) { _, last in last }
            return ResponseDelivery(response: HTTPResponse(status: status, headers: normalizedHeaders, body: body))
        }
    }

    private func makeResponse(to request: FakeRequest, injectedError: @escaping (Int) -> NodeError? = { _ in nil })
        -> HTTPResponse
    {
        let (options, serverState) = sharedState.withLock { ($0.options, $0.serverState) }
        let serializer = AccountSerializer(
            apiBaseURL: request.baseURL, avatarBaseURL: avatarBaseURL,
            avatarTokenParameter: AvatarEndpoint.makeTokenParameter(options))
        let avatarEndpoint = AvatarEndpoint(request: request, serverState: serverState, options: options)
        switch request.kind {
        case .avatar:
            return avatarEndpoint.respondAsAvatarHost()
        case .rest where request.path.hasPrefix(AvatarEndpoint.enterprisePathPrefix):
            return applyAuthAndRateLimits(request, options) { (avatarEndpoint.respondAsAPI(), 0) }
        case .rest:
            let endpoints = RESTEndpoints(
                request: request, serverState: serverState, options: options, serializer: serializer)
            return applyAuthAndRateLimits(request, options) {
                let response = endpoints.makeResponse()
                return (response, response.status == 304 && request.token != nil ? 0 : 1)
            }
        case .graphql:
            let endpoint = GraphQLEndpoint(
                request: request, serverState: serverState, options: options, serializer: serializer,
                injectedError: injectedError, simulateDelay: sleepUnlessStopped)
            return applyAuthAndRateLimits(request, options, makeResult: endpoint.makeResponse)
        }
    }

    /// Returns the response of `makeResult` and charges its cost, unless the request lacks a `User-Agent` header, has
    /// an invalid or expired token, or exceeds a rate limit.
    private func applyAuthAndRateLimits(
        _ request: FakeRequest, _ options: FakeOptions, makeResult: () -> (response: HTTPResponse, cost: Int)
    ) -> HTTPResponse {
        if request.headers["user-agent"] == nil { return .makeError(403, "Request forbidden by administrative rules.") }
        let time = options.serverTime
        let expiryTime = request.token.flatMap { options.tokenExpiryTimes[$0] }
        if request.token?.hasPrefix("bad") == true || time >= expiryTime ?? .infinity {
            return .makeError(401, "Bad credentials")
        }
        let bucket = RateLimiter.Bucket(for: request)
        var (response, cost) = makeResult()
        if let expiryTime, response.status != 304 {
            let isoText = Timestamp.formatISO8601(Int(expiryTime))
            response.headers["github-authentication-token-expiration"] =
                isoText.dropLast().split(separator: "T").joined(separator: " ") + " UTC"
        }
        return sharedState.withLock {
            if let rateLimitResponse = $0.rateLimiter.makeRejection(in: bucket, at: time, options) {
                $0.stats.rateLimitedCount += 1
                return rateLimitResponse
            }
            $0.stats.pointsByResource[bucket.resource, default: 0] += cost
            response.headers.merge($0.rateLimiter.chargePoints(cost, to: bucket, at: time, options)) { $1 }
            return response
        }
    }

    private func sleepUnlessStopped(_ duration: Duration) {
        guard duration > .zero else { return }
        // Signal the semaphore again, so that the next waiting thread also wakes.
        if stopSemaphore.wait(timeout: .now() + duration / .seconds(1)) == .success { stopSemaphore.signal() }
    }
}

extension RequestDispatcher.SharedState {
    fileprivate mutating func recordArrival(of request: FakeRequest) {
        inFlightCounts[request.kind, default: 0] += 1
        stats.requestCount += 1
        stats.peakConcurrency = max(
            stats.peakConcurrency, inFlightCounts[.rest, default: 0] + inFlightCounts[.graphql, default: 0])
        stats.peakAvatarConcurrency = max(stats.peakAvatarConcurrency, inFlightCounts[.avatar, default: 0])
        if request.kind == .avatar, request.token != nil { stats.wasTokenSentToAvatarHost = true }
    }

    fileprivate mutating func recordCompletion(_ entry: FakeRequestLogEntry) {
        inFlightCounts[entry.request.kind, default: 0] -= 1
        if entry.statusCode == 304 { stats.notModifiedCount += 1 }
        if options.shouldLogRequests { log.append(entry) }
    }
}
