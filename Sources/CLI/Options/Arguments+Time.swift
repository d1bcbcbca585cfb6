import Arguments
import Messages
import Model
import Text

extension Arguments {
    /// Returns nil if `option` has no value.
    func parseDuration(for option: Option) throws -> Duration? {
        try parseTimeValue(for: option) { try Duration(parsing: $0) }
    }

    /// Returns nil if `option` has no value. `boundary` selects the start or end of a period such as a date.
    func parseTimestamp(for option: Option, boundary: Timestamp.PeriodBoundary, now: Timestamp = .now) throws
        -> Timestamp?
    {
        try parseTimeValue(for: option) { try Timestamp(parsing: $0, boundary: boundary, now: now) }
    }

    /// Returns nil if `option` has no value, or if its value means the present.
    func parsePastTimestamp(for option: Option, now: Timestamp = .now) throws -> Timestamp? {
        try parseTimeValue(for: option) { try Timestamp.parsePastTimestamp($0, now: now) }
    }

    /// Converts a `TimeError` to a usage error that names the flag or variable that supplied the value.
    private func parseTimeValue<Value>(for option: Option, _ parse: (String) throws -> Value?) throws -> Value? {
        guard let text = value(for: option) else { return nil }
        do {
            return try parse(text)
        } catch let error as TimeError {
            throw UsageError("\(flagOrVariableName(of: option)): \(error.usageError.cause)", fix: error.usageError.fix)
        }
    }
}
