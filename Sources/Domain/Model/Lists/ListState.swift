/// The state that determines whether a new member of a list is recorded as having joined.
package enum ListState: Hashable, Codable, Sendable {
    /// No joins are recorded: the list has not been scanned completely since it was added or its visibility increased.
    case baseline
    /// A new member has joined, unless its sort key is in `unverifiedKeyRanges`, where the baseline may have skipped
    /// rows.
    case watching(unverifiedKeyRanges: [ClosedRange<Int>])
    /// No joins are recorded: when members leave, existing members from beyond GitHub's pagination limit appear.
    case capped

    private enum CodingKeys: String, CodingKey {
        case baseline = "baseline"
        case watching = "watching"
        case capped = "capped"
    }

    private enum WatchingCodingKeys: String, CodingKey {
        case unverifiedKeyRanges = "blindSpots"
    }
}
