/// Whether an account's profile is available on GitHub, and when that last changed.
package struct AccountAvailability: Hashable, Sendable {
    /// Whether the account's type is `User`.
    package var isUser: Bool = true
    /// Whether the profile has ever been fetched.
    package var hasProfile: Bool = true
    /// The time since which profile requests have returned 404.
    package var missingSince: Timestamp?
    /// The last time at which the profile was fetched before the account most recently became invisible.
    package var visibleUntil: Timestamp?
    /// The most recent time at which profile requests stopped returning 404.
    package var returnedAt: Timestamp?

    package init() {}
}
