extension Int {
    /// The number with commas between groups of three digits, such as `1,234`.
    package var withThousandsSeparators: String {
        var digits = String(magnitude)
        for offset in stride(from: digits.count - 3, to: 0, by: -3) {
            digits.insert(",", at: digits.index(digits.startIndex, offsetBy: offset))
        }
        return self < 0 ? "-" + digits : digits
    }

    /// The number in compact form, such as `9,999`, `12.3k`, `123k` or `1.2M`.
    /// The result has at most five characters for counts below 100 million.
    package var abbreviated: String {
        switch self {
        case ..<10_000: withThousandsSeparators
        case ..<100_000: "\(self / 1000).\(self / 100 % 10)k"
        case ..<1_000_000: "\(self / 1000)k"
        default: "\(self / 1_000_000).\(self / 100_000 % 10)M"
        }
    }

    /// Returns the number followed by a noun, such as `1 account` or `2 accounts`.
    /// `plural` defaults to `singular` with an "s" appended.
    package func pluralized(_ singular: String, _ plural: String? = nil) -> String {
        "\(withThousandsSeparators) \(self == 1 ? singular : plural ?? singular + "s")"
    }
}
