import Messages
import Model
import TerminalUI
import Text

/// A boxed error or status message that is shown instead of results.
package struct Message: Hashable, Sendable {
    /// The problem or status.
    package let title: String
    /// The suggested next step.
    package let advice: String

    package init(_ title: String, advice: String) {
        self.title = title
        self.advice = advice
    }

    package init(_ usageError: UsageError) { self.init(usageError.cause, advice: usageError.fix) }

    package static let emptyCache: Message = Message(
        "No accounts are cached yet.",
        advice:
            "Run 'ghcache sync' to fetch GitHub's first 50 accounts, or 'ghcache sync org:NAME' for an organization.")

    /// A section that contains only this message.
    package var section: Section {
        Section(layout: Layout(itemWidth: .atLeast(60)), cell: MessageCell(), items: [self])
    }
}

/// Draws a message inside a border.
private struct MessageCell: Cell {
    func height(of message: Message, width: Int) -> Int { makeLines(for: message, width: width - 4).count + 2 }

    func draw(_ message: Message, in area: Rect, on canvas: inout Canvas) {
        canvas.draw(.rounded, around: area, .dim)
        canvas.write(lines: makeLines(for: message, width: area.width - 4), in: area.inset(horizontal: 2, vertical: 1))
    }

    private func makeLines(for message: Message, width: Int) -> [Line] {
        [Span(message.title, .bold)].wrapped(to: width) + [Span(message.advice)].wrapped(to: width)
    }
}
