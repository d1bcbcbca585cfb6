/// A scalar value and its location in the source.
package struct YAMLScalar: Equatable, Sendable {
    /// The value after unescaping and line folding.
    package let text: String
    /// The byte range of the value in the source, without any quotes.
    package let range: Range<Int>
    /// The 1-based number of the line on which the scalar starts.
    package let line: Int
    /// Whether the scalar has YAML's plain style, which is neither quoted nor a block.
    package let isPlain: Bool

    /// Whether the scalar is empty or is a YAML null literal.
    package var isNull: Bool { text.isEmpty || isPlain && ["~", "null", "Null", "NULL"].contains(text) }
}
