import FoundationEssentials
import HTTP
import Model
import TestSupport
import Testing

@testable import GitHub

private let now = Timestamp.sample

private func makeQuotaResponse(remaining: Int, secondsUntilReset: Int = 600) -> Response {
    let headerValues = ["limit": 5000, "remaining": remaining, "reset": now.milliseconds / 1000 + secondsUntilReset]
    return Response(
        statusCode: 200,
        headers: Dictionary(uniqueKeysWithValues: headerValues.map { ("x-ratelimit-" + $0, String($1)) }))
}

extension RateLimiter {
    fileprivate func decideSingleRequest(
        _ resource: RateLimitResource = .core, reserveFraction: Double = 0, at time: Timestamp = now
    ) -> Decision {
        decision(for: resource, cost: 1, inFlightResources: [], reserveFraction: reserveFraction, at: time)
    }
}

@Test func quotasAreIndependentAndSurviveEncoding() throws {
    var rateLimiter = RateLimiter()
    rateLimiter.recordResponse(makeQuotaResponse(remaining: 1000), for: .core, duration: .zero, at: now)
    rateLimiter.recordResponse(makeQuotaResponse(remaining: 1003), for: .core, duration: .zero, at: now)
    rateLimiter = try JSONDecoder().decode(RateLimiter.self, from: JSONEncoder().encode(rateLimiter))
    #expect(rateLimiter.decideSingleRequest() == .proceed)
    #expect(rateLimiter.decideSingleRequest(.graphql, reserveFraction: 0.2) == .proceed)
    #expect(rateLimiter.decideSingleRequest(reserveFraction: 0.2) == .quotaExhausted(until: now + .seconds(601)))
    #expect(rateLimiter.decideSingleRequest(reserveFraction: 0.2, at: now + .seconds(602)) == .proceed)
}

@Test(arguments: [true, false])
func perMinuteBudgetAppliesOnlyToRateLimitedServers(hasLimits: Bool) {
    var rateLimiter = RateLimiter()
    for _ in 0..<675 {
        rateLimiter.recordResponse(
            hasLimits ? makeQuotaResponse(remaining: 4000) : Response(statusCode: 200), for: .core, duration: .zero,
            at: now
        )
    }
    #expect(rateLimiter.decideSingleRequest() == (hasLimits ? .wait(until: now + .seconds(61)) : .proceed))
    #expect(rateLimiter.decideSingleRequest(.graphql) == .proceed)
}

@Test func slowGraphQLResponsesExhaustTimeBudget() {
    var rateLimiter = RateLimiter()
    for _ in 0..<5 {
        rateLimiter.recordResponse(makeQuotaResponse(remaining: 4000), for: .graphql, duration: .seconds(8), at: now)
    }
    #expect(rateLimiter.decideSingleRequest(.graphql) == .wait(until: now + .seconds(61)))
    #expect(rateLimiter.decideSingleRequest() == .proceed)
}

@Test func fastRESTResponseDoesNotLowerTheEstimateForGraphQLInFlight() {
    var rateLimiter = RateLimiter()
    for _ in 0..<3 {
        rateLimiter.recordResponse(makeQuotaResponse(remaining: 4000), for: .graphql, duration: .seconds(8), at: now)
    }
    rateLimiter.recordResponse(makeQuotaResponse(remaining: 4000), for: .core, duration: .milliseconds(30), at: now)
    func decide(inFlight: [RateLimitResource]) -> RateLimiter.Decision {
        rateLimiter.decision(for: .graphql, cost: 1, inFlightResources: inFlight, reserveFraction: 0, at: now)
    }
    #expect(decide(inFlight: [.graphql, .graphql]) == .wait(until: now + .seconds(61)))
    #expect(decide(inFlight: [.graphql, .core, .core]) == .proceed)
}

@Test func secondaryRateLimitBacksOffAndCapsRetryAfter() {
    var rateLimiter = RateLimiter()
    for time in [now, now, now + .minutes(1)] {
        rateLimiter.recordRateLimitResponse(Response(statusCode: 403), duration: .zero, at: time)
    }
    #expect(rateLimiter.decideSingleRequest(.search) == .wait(until: now + .minutes(3)))
    rateLimiter.recordRateLimitResponse(
        Response(statusCode: 429, headers: ["retry-after": "4000000000"]), duration: .zero, at: now)
    #expect(rateLimiter.decideSingleRequest() == .wait(until: now + .minutes(61)))
}

@Test func storedStateKeepsItsKeys() throws {
    let storedJSON = [
        #"{"credential":"2c29f04d","isUnlimited":false,"lastMilliseconds":3,"observedAt":{"milliseconds":1},"#,
        #""pausedUntil":{"milliseconds":2},"quotas":{"search":{"limit":30,"remaining":9,"resetsAt":{"milliseconds":3}}},"#,
        #""recent":[{"graphQLMilliseconds":37,"milliseconds":132,"restRequests":22,"second":{"milliseconds":4}}],"#,
        #""refusalsInARow":1}"#,
    ].joined()
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    let encoded = try encoder.encode(JSONDecoder().decode(RateLimiter.self, from: Data(storedJSON.utf8)))
    #expect(String(decoding: encoded, as: UTF8.self) == storedJSON)
}
