import Model
import Text

extension TimeError: UsageErrorConvertible {
    private static let daysPerMonth = 30

    package var usageError: UsageError {
        switch self {
        case .invalidDuration(let text):
            UsageError("Invalid duration '\(text)'.", fix: "Use a value such as 90s, 15m, 24h or 7d, up to 100y.")
        case .ambiguousDuration(let text, let count):
            UsageError(
                "Ambiguous duration '\(text)': M could mean minutes or months.",
                fix: "Use '\(count)m' for minutes, or '\(count * Self.daysPerMonth)d' for months of 30 days.")
        case .durationInMonths(let text, let count):
            UsageError(
                "Invalid duration '\(text)': months have no fixed length.",
                fix: "Use '\(count * Self.daysPerMonth)d' for months of 30 days.")
        case .futureTimestamp(let text):
            UsageError(
                "Timestamp '\(text)' is in the future.", fix: "Use today or an earlier date, or omit the option.")
        case .invalidTimestamp(let text):
            UsageError(
                "Invalid timestamp '\(text)'.",
                fix: "Use a duration (7d), a date (2027-01-31) or ISO 8601 (2027-01-31T09:30:00Z).")
        }
    }
}
