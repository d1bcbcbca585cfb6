/// A foreground or background color.
package enum Color: Hashable, Sendable {
    case terminalDefault
    /// An index into the 256-color palette. The user's theme defines indexes 0 to 15 to suit its background.
    case indexed(UInt8)
    /// An index into the 256-color palette, with a fallback index for 16-color terminals.
    case ansi256(UInt8, fallback: UInt8)
    case rgb(UInt8, UInt8, UInt8)

    package static let white: Color = .ansi256(231, fallback: 15)
}

/// The colors, text attributes and hyperlink of a cell.
package struct Style: Hashable, Sendable {
    /// The SGR text attributes.
    package struct Attributes: OptionSet, Hashable, Sendable {
        package static let bold: Attributes = Attributes(rawValue: 1 << 1)
        package static let dim: Attributes = Attributes(rawValue: 1 << 2)
        package static let italic: Attributes = Attributes(rawValue: 1 << 3)
        package static let reverse: Attributes = Attributes(rawValue: 1 << 7)

        /// The bit position of each attribute equals its SGR code.
        package let rawValue: UInt8

        package init(rawValue: UInt8) { self.rawValue = rawValue }
    }

    package static let plain: Style = Style()
    package static let bold: Style = Style(attributes: .bold)
    package static let dim: Style = Style(attributes: .dim)

    package var foreground: Color
    package var background: Color
    package var attributes: Attributes
    /// The URL of an OSC 8 hyperlink. It is written unescaped, so it must be printable ASCII.
    package var link: String?

    package init(
        _ foreground: Color = .terminalDefault, on background: Color = .terminalDefault, attributes: Attributes = []
    ) {
        self.foreground = foreground
        self.background = background
        self.attributes = attributes
    }

    package func linking(to url: String?) -> Style {
        var style = self
        style.link = url
        return style
    }
}
