import TerminalUI

/// The text styles of all screens. Primary text uses the terminal's default foreground color, which has the best
/// contrast. The colors are mid-tones that are legible on both light and dark backgrounds, unlike the ANSI yellow and
/// cyan of many terminal themes.
extension Style {
    package static let login: Style = .bold
    package static let accent: Style = Style(.violet, attributes: .bold)
    package static let success: Style = Style(.themeGreen)
    package static let warning: Style = Style(.themeAmber)
    package static let error: Style = Style(.themeRed)
}

extension Color {
    static let violet: Color = ansi256(134, fallback: 5)
    fileprivate static let themeGreen = ansi256(64, fallback: 2)
    fileprivate static let themeAmber = ansi256(166, fallback: 3)
    fileprivate static let themeRed = ansi256(167, fallback: 1)
    private static let tints: [Color] = [
        .violet, .themeGreen, .themeAmber, .themeRed, ansi256(32, fallback: 4), ansi256(30, fallback: 6),
    ]

    /// Returns a theme color that depends only on `seed`.
    static func selectTint(seed: Int) -> Color { tints[Int(seed.magnitude % UInt(tints.count))] }
}
