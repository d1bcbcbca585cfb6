extension Account {
    /// Returns whether the account is busy at `now`, or nil for a user whose status is unknown. Other account types
    /// cannot have a status.
    package func isBusyIfKnown(at now: Timestamp) -> Bool? {
        identity.type == .user && !profile.isAvailabilityKnown ? nil : profile.isBusy(at: now)
    }
}
