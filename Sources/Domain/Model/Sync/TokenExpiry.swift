/// The expiry of a token that is not renewed automatically.
package enum TokenExpiry {
    /// Returns whether a token that expires at `expiresAt` has expired, or expires within a week of `now`.
    package static func needsWarning(expiresAt: Timestamp, at now: Timestamp) -> Bool { expiresAt - now <= .days(7) }
}
