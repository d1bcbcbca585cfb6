/// The per-file limits that bound the memory use of parsing.
package enum ParseLimits {
    package static let maxFileByteCount: Int = 64 << 20
    /// The maximum number of items in a file. The limit applies separately to each `ParseError.ItemKind`.
    static let maxItemCount: Int = 500_000
    static let maxNestingDepth: Int = 100
    static let maxErrorCount: Int = 20
    /// The maximum length of the source text that a `ParseError` quotes.
    static let maxExcerptLength: Int = 60

    /// Throws an error at `offset` if one more item of `kind` would exceed `maxItemCount`.
    static func checkCapacity(for kind: ParseError.ItemKind, currentCount: Int, at offset: Int) throws(ParseError) {
        guard currentCount < maxItemCount else {
            throw ParseError(.tooManyItems(kind, maxCount: maxItemCount), at: offset)
        }
    }
}
