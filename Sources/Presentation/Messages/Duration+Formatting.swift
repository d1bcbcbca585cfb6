import Model
import Text

extension Duration {
    private static let displayUnits: [(name: String, length: Duration)] = [
        ("year", .days(365)), ("day", .days(1)), ("hour", .hours(1)), ("minute", .minutes(1)), ("second", .seconds(1)),
    ]

    /// The duration rounded down to its largest whole unit, such as `3 minutes`.
    package var humanReadable: String {
        guard let unit = Self.displayUnits.first(where: { self >= $0.length }) else { return "0 seconds" }
        return (milliseconds / unit.length.milliseconds).pluralized(unit.name)
    }
}
