/// The action that an interceptor selects for a request.
package enum FakeAction: Sendable {
    /// Serves the request normally.
    case serve
    /// Sends the given response, with `Date` and `Content-Length` headers added. The request uses no quota.
    case respond(status: Int, headers: [String: String] = [:], body: [UInt8] = [])
    /// Sends the normal headers and half of the body, and then closes the connection.
    case truncateBody
    /// Resets the TCP connection without sending a response.
    case resetConnection
    /// Sends nothing until the client closes the connection or the server stops.
    case stall
    /// Sends a 200 response whose body never ends.
    case sendInfiniteBody
    /// Returns null and a `RESOURCE_LIMITS_EXCEEDED` error for the GraphQL nodes with the given account or team IDs.
    case exceedResourceLimits(Set<Int>)
    /// Returns null and a `FORBIDDEN` error for every GraphQL node, and charges the normal cost.
    case forbidNodes

    /// Returns an action that responds with GitHub's JSON error body.
    package static func respondWithError(_ status: Int, _ message: String, headers: [String: String] = [:])
        -> FakeAction
    {
        let response = HTTPResponse.makeError(status, message)
        return .respond(status: status, headers: response.headers.merging(headers) { $1 }, body: response.body)
    }
}
