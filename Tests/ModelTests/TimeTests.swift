import Model
import TestSupport
import Testing
import Text

private func parseTimestamp(_ text: String, boundary: Timestamp.PeriodBoundary = .end) throws -> Timestamp {
    try Timestamp(parsing: text, boundary: boundary, now: .sample)
}

@Test(arguments: [
    ("2026-12-31T09:30:05Z", "2026-12-31T09:30:05Z"), (" 2026-12-31t09:30:05.250z\r", "2026-12-31T09:30:05Z"),
    ("2026-12-31T09:30:05+05:30", "2026-12-31T04:00:05Z"), ("2026-12-31 23:30:05 -0800", "2027-01-01T07:30:05Z"),
    ("2026-12-31T09:30+01", "2026-12-31T08:30:00Z"), ("36h", "2027-01-14T00:00:00Z"),
])
func exactTimestampIsTheSameAtBothBoundaries(text: String, expectedISO8601: String) throws {
    #expect(try parseTimestamp(text, boundary: .start).iso8601String == expectedISO8601)
    #expect(try parseTimestamp(text, boundary: .end).iso8601String == expectedISO8601)
}

@Test(arguments: [
    ("2024-02-29", "2024-02-29 00:00:00", "2024-02-29 23:59:59"),
    ("2024-02", "2024-02-01 00:00:00", "2024-02-29 23:59:59"), ("2024", "2024-01-01 00:00:00", "2024-12-31 23:59:59"),
    ("2024-02-29 08:15", "2024-02-29 08:15:00", "2024-02-29 08:15:00"),
])
func periodBoundariesUseLocalTimeZone(text: String, expectedStart: String, expectedEnd: String) throws {
    #expect(try parseTimestamp(text, boundary: .start).formatLocalTime("%F %T") == expectedStart)
    #expect(try parseTimestamp(text, boundary: .end).formatLocalTime("%F %T") == expectedEnd)
}

@Test(arguments: [
    "", "soon", "31-12-2026", "2026-02-30", "2026-12-31T25:00:00Z", "2026-12-31T09:30:00+99", "2026-12-31T",
])
func invalidTimestampThrows(text: String) {
    #expect(throws: TimeError.invalidTimestamp(text)) { try parseTimestamp(text) }
}

@Test(arguments: [
    ("90s", Duration.seconds(90)), ("15m", .minutes(15)), (" 24h", .hours(24)), ("7d", .days(7)), ("0", .zero),
])
func durationParsesWithUnitSuffix(text: String, expectedDuration: Duration) throws {
    #expect(try Duration(parsing: text) == expectedDuration)
}

@Test(arguments: ["", "15", "-1h", "1.5h", "4000000000y"])
func invalidDurationThrows(text: String) {
    #expect(throws: TimeError.invalidDuration(text)) { try Duration(parsing: text) }
}
