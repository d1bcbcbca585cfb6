/// The character and style of one terminal cell.
package struct Glyph: Hashable, Sendable {
    package static let blank: Glyph = Glyph(" ")

    package var character: Character
    package var style: Style
    /// The width in cells. It is 0 for the continuation cell of a double-width character.
    var width: UInt8 = 1

    /// Creates a glyph for `character`, which must be one cell wide.
    package init(_ character: Character, _ style: Style = .plain) {
        self.character = character
        self.style = style
    }
}
