/// The fields of an account that require a profile request.
/// Optional fields are nil until the profile is fetched, and an empty string is stored as nil.
package struct Profile: Hashable, Sendable {
    package var name: String?
    package var company: String?
    package var blog: String?
    package var location: String?
    package var bio: String?
    package var twitterUsername: String?
    package var isHireable: Bool = false
    package var publicRepositoryCount: Int?
    package var followerCount: Int?
    package var followingCount: Int?
    package var createdAt: Timestamp?
    package var updatedAt: Timestamp?
    package var language: String?
    package var pronouns: String?
    package var statusMessage: String?
    /// Whether the user's status indicates limited availability.
    package var hasLimitedAvailability: Bool = false
    package var statusExpiresAt: Timestamp?
    /// Whether `hasLimitedAvailability` came from GitHub. Only GraphQL provides it.
    package var isAvailabilityKnown: Bool = false
    /// The names of up to three repositories that the account owns, most starred first.
    package var topRepositories: [String] = []

    package init() {}

    /// Returns `statusMessage`, or nil if the status has expired at `now`.
    package func activeStatusMessage(at now: Timestamp) -> String? { hasStatusExpired(at: now) ? nil : statusMessage }

    /// Returns whether the user has an unexpired status that indicates limited availability.
    package func isBusy(at now: Timestamp) -> Bool { hasLimitedAvailability && !hasStatusExpired(at: now) }

    private func hasStatusExpired(at now: Timestamp) -> Bool { statusExpiresAt.map { $0 <= now } ?? false }
}
