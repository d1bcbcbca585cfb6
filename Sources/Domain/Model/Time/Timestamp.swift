import CGNU
import Glibc

/// A point in time, in milliseconds since the Unix epoch.
package struct Timestamp: Hashable, Comparable, Codable, Sendable {
    /// The end of the year 9999. Clamping to this value prevents overflow in arithmetic on numbers from a server.
    private static let maxMilliseconds = 253_402_300_799_000

    package let milliseconds: Int

    package init(milliseconds: Int) {
        self.milliseconds = min(max(milliseconds, -Self.maxMilliseconds), Self.maxMilliseconds)
    }

    package init(seconds: Int) {
        self.init(milliseconds: min(max(seconds, -Self.maxMilliseconds), Self.maxMilliseconds) * 1000)
    }

    /// Parses `text` with a `strptime` format. Returns nil unless `format` matches all of `text` and the date exists.
    package init?(_ text: String, format: String, isLocal: Bool = false) {
        var components = tm()
        components.tm_mday = 1
        components.tm_isdst = -1
        guard text.withCString({ strptime($0, format, &components)?.pointee == 0 }) else { return nil }
        let day = components.tm_mday
        self.init(seconds: isLocal ? mktime(&components) : timegm(&components))
        // `mktime` and `timegm` normalize an invalid date such as 31 February to a day in the next month.
        guard components.tm_mday == day else { return nil }
    }

    package init?(iso8601 text: String) { self.init(text, format: Self.iso8601Format) }

    package static var now: Timestamp {
        var time = timespec()
        clock_gettime(CLOCK_REALTIME, &time)
        return Timestamp(milliseconds: time.tv_sec * 1000 + time.tv_nsec / 1_000_000)
    }

    private static let iso8601Format = "%Y-%m-%dT%H:%M:%SZ"

    package var iso8601String: String { formatUTC(Self.iso8601Format) }

    /// Formats the timestamp in UTC with a `strftime` format.
    package func formatUTC(_ format: String) -> String { formatComponents(makeComponents(isLocal: false), as: format) }

    package var utcYear: Int { Int(makeComponents(isLocal: false).tm_year) + 1900 }

    /// Formats the timestamp in the local time zone with a `strftime` format.
    package func formatLocalTime(_ format: String) -> String {
        formatComponents(makeComponents(isLocal: true), as: format)
    }

    private func makeComponents(isLocal: Bool) -> tm {
        var seconds = milliseconds / 1000
        var components = tm()
        _ = isLocal ? localtime_r(&seconds, &components) : gmtime_r(&seconds, &components)
        return components
    }

    private func formatComponents(_ components: tm, as format: String) -> String {
        var components = components
        return String(unsafeUninitializedCapacity: 64) { buffer in
            buffer.baseAddress.map { strftime($0, buffer.count, format, &components) } ?? 0
        }
    }

    package static func < (lhs: Timestamp, rhs: Timestamp) -> Bool { lhs.milliseconds < rhs.milliseconds }

    package static func + (timestamp: Timestamp, duration: Duration) -> Timestamp {
        Timestamp(milliseconds: timestamp.milliseconds + duration.milliseconds)
    }

    package static func - (timestamp: Timestamp, duration: Duration) -> Timestamp { timestamp + (.zero - duration) }

    package static func - (lhs: Timestamp, rhs: Timestamp) -> Duration {
        .milliseconds(lhs.milliseconds - rhs.milliseconds)
    }

    private enum CodingKeys: String, CodingKey {
        case milliseconds = "milliseconds"
    }
}
