/// A position in YAML source text.
package struct YAMLPosition: Equatable, Sendable {
    /// The byte offset in the source, including any byte order mark.
    package let offset: Int
    /// The 1-based line number.
    package let line: Int
}
