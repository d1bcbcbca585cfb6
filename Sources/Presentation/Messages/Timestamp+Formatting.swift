import Model

extension Timestamp {
    /// Returns the time elapsed until `now`, such as `3 minutes ago`.
    package func formatAge(at now: Timestamp) -> String {
        now - self < .minutes(1) ? "just now" : "\((now - self).humanReadable) ago"
    }
}
