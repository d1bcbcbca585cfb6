/// The state of the primary rate limit for one resource.
package struct Quota: Hashable, Codable, Sendable {
    package var limit: Int
    package var remaining: Int
    /// The time at which the quota resets, converted to the local clock.
    package var resetsAt: Timestamp

    package init(limit: Int, remaining: Int, resetsAt: Timestamp) {
        self.limit = limit
        self.remaining = remaining
        self.resetsAt = resetsAt
    }

    private enum CodingKeys: String, CodingKey {
        case limit = "limit"
        case remaining = "remaining"
        case resetsAt = "resetsAt"
    }
}
