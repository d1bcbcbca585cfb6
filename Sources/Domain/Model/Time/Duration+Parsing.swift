import Text

extension Duration {
    private static let maxSeconds = 100 * 31_536_000
    private static let secondsByUnit: [String: Int] = [
        "y": 31_536_000, "w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1,
    ]
    private static let monthUnits: Set<String> = ["mo", "mos", "mon", "month", "months"]

    package static func minutes(_ count: Int) -> Duration { .seconds(count * 60) }
    package static func hours(_ count: Int) -> Duration { .minutes(count * 60) }
    package static func days(_ count: Int) -> Duration { .hours(count * 24) }

    /// Parses a duration such as `90s`, `15m`, `24h`, `7d` or `0`. The unit may be in upper case, except for `M`.
    /// Throws if the duration exceeds 100 years.
    package init(parsing text: String) throws(TimeError) {
        let normalizedText = text.trimmed == "0" ? "0s" : text.trimmed
        let countText = normalizedText.prefix { !$0.isLetter }
        let unit = String(normalizedText[countText.endIndex...])
        guard let count = UInt32(countText.trimmed).map(Int.init) else { throw .invalidDuration(text) }
        guard unit != "M" else { throw .ambiguousDuration(text, count: count) }
        guard !Self.monthUnits.contains(unit.lowercased()) else { throw .durationInMonths(text, count: count) }
        guard let unitSeconds = Self.secondsByUnit[unit.lowercased()], count * unitSeconds <= Self.maxSeconds else {
            throw .invalidDuration(text)
        }
        self = .seconds(count * unitSeconds)
    }

    package var milliseconds: Int {
        Int(components.seconds) * 1000 + Int(components.attoseconds / 1_000_000_000_000_000)
    }
}
