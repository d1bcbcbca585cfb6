import TerminalUI
import Text

extension Line {
    /// Returns a section header of the form "Title · 12".
    package static func makeHeading(_ title: String, count: Int? = nil) -> Line {
        [Span(title, .bold)] + (count.map { [Span(" · " + $0.withThousandsSeparators, .dim)] } ?? [])
    }
}

extension Sequence<Line?> {
    /// Joins the non-nil lines with `separator`. Returns nil if there are none.
    func joined(by separator: Span) -> Line? { compactMap(\.self).joined(by: separator) }
}

extension [Line] {
    /// Joins the lines with `separator`. Returns nil if the array is empty.
    func joined(by separator: Span) -> Line? { isEmpty ? nil : Line(joined(separator: [separator])) }
}
