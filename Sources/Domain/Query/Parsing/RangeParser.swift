import Model
import Text

/// A parser for GitHub's range syntax: `5`, `>5`, `<=5`, `5..9`, `5..*`.
enum RangeParser {
    /// Returns the range that `text` describes, or nil if `text` is invalid.
    /// `parseValue` returns the range that a single value covers, such as all milliseconds of a year.
    static func parse(_ text: String, parseValue: (String) -> ClosedRange<Int>?) -> ClosedRange<Int>? {
        if let value = text.droppingPrefixIgnoringCase(">=") { return parseValue(value).map { $0.lowerBound...(.max) } }
        if let value = text.droppingPrefixIgnoringCase("<=") { return parseValue(value).map { (.min)...$0.upperBound } }
        if let value = text.droppingPrefixIgnoringCase(">") {
            return parseValue(value).map { ($0.upperBound + 1)...(.max) }
        }
        if let value = text.droppingPrefixIgnoringCase("<") {
            return parseValue(value).map { (.min)...($0.lowerBound - 1) }
        }
        let bounds = text.split(separator: "..", omittingEmptySubsequences: false).map(String.init)
        guard bounds.count == 2 else { return parseValue(text) }
        guard let lowerBound = ["*", ""].contains(bounds[0]) ? .min : parseValue(bounds[0])?.lowerBound,
            let upperBound = ["*", ""].contains(bounds[1]) ? .max : parseValue(bounds[1])?.upperBound,
            lowerBound <= upperBound
        else { return nil }
        return lowerBound...upperBound
    }

    /// Parses a count, which may have thousands separators or the suffix `k`.
    static func parseCount(_ text: String) -> ClosedRange<Int>? {
        let scale = text.lowercased().hasSuffix("k") ? 1000 : 1
        let digits = text.dropLast(scale == 1 ? 0 : 1).filter { $0 != "," }
        return UInt32(digits).map { (Int($0) * scale)...(Int($0) * scale) }
    }

    /// Parses a UTC day, month or year, or the second of an ISO 8601 timestamp, as a range of milliseconds since the
    /// Unix epoch.
    static func parseDate(_ text: String) -> ClosedRange<Int>? {
        let second = Timestamp(iso8601: text.uppercased()).map { $0...($0 + .milliseconds(999)) }
        let period = Timestamp.parsePeriod(text, isLocal: false) ?? second
        return period.map { $0.lowerBound.milliseconds...$0.upperBound.milliseconds }
    }
}
