/// The reason that text could not be parsed as a duration or a timestamp.
package enum TimeError: Error, Hashable, Sendable {
    case invalidDuration(String)
    /// The unit is `M`, which means minutes in some notations and months in others.
    case ambiguousDuration(String, count: Int)
    /// The unit is months, which have no fixed length.
    case durationInMonths(String, count: Int)
    case invalidTimestamp(String)
    /// A point in the past was required, but the text names a time after the current day.
    case futureTimestamp(String)
}
