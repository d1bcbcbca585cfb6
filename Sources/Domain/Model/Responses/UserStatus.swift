/// The status that a user has set. The default value represents a user without a status.
package struct UserStatus: Hashable, Sendable {
    package var message: String?
    package var hasLimitedAvailability: Bool = false
    package var expiresAt: Timestamp?

    package init() {}
}
