import Text

extension Timestamp {
    /// The instant to use when the text names a whole day, month or year.
    package enum PeriodBoundary: Sendable {
        case start, end
    }

    /// Parses a duration before `now`, a date or time in the local time zone, or an ISO 8601 timestamp with a time
    /// zone.
    package init(parsing text: String, boundary: PeriodBoundary, now: Timestamp) throws(TimeError) {
        let normalizedText = text.trimmed.uppercased()
        if let period = Self.parsePeriod(normalizedText, isLocal: true) {
            self = boundary == .start ? period.lowerBound : period.upperBound
        } else if let timestamp = Self.parseDateTime(normalizedText) {
            self = timestamp
        } else {
            do {
                self = now - (try Duration(parsing: text))
            } catch {
                throw error == .invalidDuration(text) ? .invalidTimestamp(text) : error
            }
        }
    }

    /// Returns the end of the period that `text` names, or nil for the present if that end is not before `now`.
    /// Throws if the period starts after the local day of `now`.
    package static func parsePastTimestamp(_ text: String, now: Timestamp) throws(TimeError) -> Timestamp? {
        let endOfToday = parsePeriod(now.formatLocalTime("%Y-%m-%d"), isLocal: true)?.upperBound ?? now
        guard try Timestamp(parsing: text, boundary: .start, now: now) <= endOfToday else {
            throw .futureTimestamp(text)
        }
        let end = try Timestamp(parsing: text, boundary: .end, now: now)
        return end < now ? end : nil
    }

    /// Returns the day, month or year that `text` names, or nil if `text` names none.
    package static func parsePeriod(_ text: String, isLocal: Bool) -> ClosedRange<Timestamp>? {
        guard startsWithYear(text) else { return nil }
        // Adding `step` to the start of a period gives a time in the next period, even across a daylight saving change.
        let periods: [(format: String, step: Duration)] = [
            ("%Y-%m-%d", .hours(36)), ("%Y-%m", .days(32)), ("%Y", .days(367)),
        ]
        for (format, step) in periods {
            guard let start = Timestamp(text, format: format, isLocal: isLocal) else { continue }
            let nextPeriodText = isLocal ? (start + step).formatLocalTime(format) : (start + step).formatUTC(format)
            guard let nextStart = Timestamp(nextPeriodText, format: format, isLocal: isLocal), nextStart > start else {
                return nil
            }
            return start...(nextStart - .milliseconds(1))
        }
        return nil
    }

    /// Parses a date followed by a time of day, with optional fractional seconds and an optional time zone.
    private static func parseDateTime(_ text: String) -> Timestamp? {
        guard startsWithYear(text), let separatorIndex = text.firstIndex(where: { $0 == "T" || $0 == " " }) else {
            return nil
        }
        let timeText = text[separatorIndex...].dropFirst()
        let timeOfDay = timeText.prefix { $0.isNumber || $0 == ":" }
        let fraction = timeText[timeOfDay.endIndex...].prefix { $0.isNumber || $0 == "." }
        let zone = timeText[fraction.endIndex...].trimmed
        let candidates = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M"].lazy.compactMap {
            Timestamp("\(text[..<separatorIndex]) \(timeOfDay)", format: $0, isLocal: zone.isEmpty)
        }
        guard let timestamp = candidates.first, let offset = parseUTCOffset(zone),
            let milliseconds = UInt16((fraction.dropFirst() + "000").prefix(3))
        else { return nil }
        return timestamp + .milliseconds(milliseconds) - offset
    }

    /// Parses a time zone designator such as `Z`, `+02`, `+0530` or `-08:00`. An empty `zone` has offset zero.
    private static func parseUTCOffset(_ zone: String) -> Duration? {
        if ["", "Z", "UTC"].contains(zone) { return .zero }
        let digits = zone.dropFirst().filter { $0 != ":" }
        guard let sign = ["+": 1, "-": -1][zone.prefix(1)], [2, 4].contains(digits.count),
            let hours = UInt8(digits.prefix(2)), let minutes = UInt8("0" + digits.dropFirst(2)), hours < 24,
            minutes < 60
        else { return nil }
        return .minutes(sign * (Int(hours) * 60 + Int(minutes)))
    }

    private static func startsWithYear(_ text: String) -> Bool { text.prefix(while: \.isNumber).count == 4 }
}
