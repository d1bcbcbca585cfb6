import Text

/// The number of colors that a terminal supports.
package enum ColorDepth: Sendable {
    case none, ansi16, ansi256, trueColor
}

/// A terminal protocol for displaying pixel images.
package enum PixelProtocol: Sendable {
    case kitty, sixel, iterm
}

/// The display features of an output stream.
package struct TerminalCapabilities: Equatable, Sendable {
    package var allowsEscapeSequences: Bool = false
    package var colorDepth: ColorDepth = .none
    package var supportsUnicode: Bool = true
    /// Whether the output goes directly to a terminal that supports hyperlinks and cursor positioning.
    package var isInteractive: Bool = false
    package var pixelProtocol: PixelProtocol?
    package var cellPixelSize: Size = Size(width: 10, height: 20)

    /// Creates capabilities for plain Unicode text.
    package init() {}

    /// Detects capabilities from `environment`. `colorOverride` is the user's explicit setting, or nil for automatic.
    package init(environment: [String: String], isTerminal: Bool, colorOverride: Bool?) {
        isInteractive = isTerminal && environment["TERM"] != "dumb"
        let isColorForced = environment["CLICOLOR_FORCE"].map { !["", "0"].contains($0) } ?? false
        let hasColor = colorOverride ?? (environment["NO_COLOR"]?.nonEmpty == nil && (isColorForced || isInteractive))
        allowsEscapeSequences = hasColor || (isInteractive && colorOverride == nil)
        if hasColor { colorDepth = Self.detectColorDepth(in: environment) }
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].lazy.compactMap { environment[$0]?.nonEmpty }.first
        // Most containers set no locale, and their terminals almost always use UTF-8.
        supportsUnicode = locale.map { $0.lowercased().filter { $0 != "-" }.contains("utf8") } ?? true
    }

    /// Returns whether the process runs in a terminal multiplexer, which would corrupt or discard pixel images.
    package static func isMultiplexed(_ environment: [String: String]) -> Bool {
        let terminalType = environment["TERM"] ?? ""
        return ["TMUX", "STY", "ZELLIJ"].contains { environment[$0]?.nonEmpty != nil }
            || terminalType.hasPrefix("screen") || terminalType.hasPrefix("tmux")
    }

    /// Returns the pixel protocol of the terminal that `environment` identifies, without querying the terminal.
    package static func detectPixelProtocol(in environment: [String: String]) -> PixelProtocol? {
        guard !isMultiplexed(environment) else { return nil }
        if ["xterm-kitty", "xterm-ghostty"].contains(environment["TERM"]) { return .kitty }
        let supportsITermImages =
            ["iTerm.app", "WezTerm"].contains(environment["TERM_PROGRAM"]) || environment["LC_TERMINAL"] == "iTerm2"
        return supportsITermImages ? .iterm : nil
    }

    private static func detectColorDepth(in environment: [String: String]) -> ColorDepth {
        let terminalType = environment["TERM"] ?? ""
        let supportsTrueColor =
            ["truecolor", "24bit"].contains(environment["COLORTERM"]) || terminalType.hasSuffix("-direct")
            || detectPixelProtocol(in: environment) != nil
        if supportsTrueColor { return .trueColor }
        // tmux accepts 256 colors regardless of `TERM`, and approximates them if the outer terminal has fewer.
        return terminalType.contains("256") || environment["TMUX"]?.nonEmpty != nil ? .ansi256 : .ansi16
    }
}
