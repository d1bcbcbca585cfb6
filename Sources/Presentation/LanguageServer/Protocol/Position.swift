/// A zero-based position in a document. `character` is measured in UTF-16 code units.
struct Position: Hashable, Comparable, Codable {
    var line: Int
    var character: Int

    static func < (lhs: Position, rhs: Position) -> Bool { (lhs.line, lhs.character) < (rhs.line, rhs.character) }
}

/// The protocol's `Range` type. `end` is exclusive.
struct TextRange: Hashable, Codable {
    var start: Position
    var end: Position
}
