import Model
import TestSupport
import Testing

@Test(arguments: [("1M", 1), ("3 M", 3), (" 1000M", 1000)])
func upperCaseMIsAmbiguous(text: String, count: Int) {
    let expectedError = TimeError.ambiguousDuration(text, count: count)
    #expect(throws: expectedError) { try Duration(parsing: text) }
    #expect(throws: expectedError) { try Timestamp(parsing: text, boundary: .end, now: .sample) }
}

@Test(arguments: ["3mo", "3MO", "3 months"])
func monthsAreNotADuration(text: String) {
    #expect(throws: TimeError.durationInMonths(text, count: 3)) {
        try Timestamp(parsing: text, boundary: .end, now: .sample)
    }
}

@Test(arguments: ["2S", "2H", "2D", "2W", "2Y"])
func otherUnitsIgnoreCase(text: String) throws {
    #expect(try Duration(parsing: text) == Duration(parsing: text.lowercased()))
}

private func parsePastTimestamp(_ text: String) throws -> String? {
    let now = try Timestamp(parsing: "2027-01-15 12:00", boundary: .start, now: .sample)
    return try Timestamp.parsePastTimestamp(text, now: now)?.formatLocalTime("%F %T")
}

@Test(arguments: ["2027", "2027-01", "2027-01-15", "2027-01-15 12:00", "2027-01-15 23:59", "0"])
func timeThatReachesNowMeansThePresent(text: String) throws { #expect(try parsePastTimestamp(text) == nil) }

@Test(arguments: [
    ("2027-01-14", "2027-01-14 23:59:59"), ("2026", "2026-12-31 23:59:59"), ("1m", "2027-01-15 11:59:00"),
])
func pastPeriodMeansItsEnd(text: String, expectedTime: String) throws {
    #expect(try parsePastTimestamp(text) == expectedTime)
}

@Test(arguments: ["2028", "2027-02", "2027-01-16", "2027-01-16 00:00"])
func periodAfterTodayThrows(text: String) {
    #expect(throws: TimeError.futureTimestamp(text)) { try parsePastTimestamp(text) }
}
