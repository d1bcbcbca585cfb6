/// The definition of a command's positional arguments.
package struct Operands: Sendable {
    package static let none: Operands = Operands("", countRange: 0...0)

    /// The placeholders for the usage line, such as `[TERM...]`.
    package let usage: String
    package let countRange: ClosedRange<Int>
    /// The completion for each position. The last element also applies to all later positions.
    package let completions: [CompletionKind]

    package init(_ usage: String, countRange: ClosedRange<Int> = 0...(.max), _ completions: CompletionKind...) {
        self.usage = usage
        self.countRange = countRange
        self.completions = completions
    }
}
