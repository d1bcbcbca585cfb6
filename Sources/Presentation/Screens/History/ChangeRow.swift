import Model
import Query
import TerminalUI
import Text

/// A history entry with its time, an avatar, a summary sentence, and the changed values below the sentence.
struct ChangeRow: Cell {
    private static let avatarSize = AvatarView.squareSize(height: 2)
    private static let timeColumnWidth = 7
    private static let avatarColumnWidth = avatarSize.width + 2
    /// A narrower row omits the time.
    private static let minWidthForTime = 48

    let avatarView: AvatarView

    func height(of item: HistoryResult.Entry, width: Int) -> Int {
        max(makeLines(for: item, width: width - Self.textIndent(forWidth: width)).count, Self.avatarSize.height)
    }

    func draw(_ item: HistoryResult.Entry, in area: Rect, on canvas: inout Canvas) {
        let textArea = area.inset(left: Self.textIndent(forWidth: area.width))
        if area.width >= Self.minWidthForTime { canvas.write([item.timeSpan], in: area) }
        let avatarArea = Rect(x: textArea.x - Self.avatarColumnWidth, y: area.y, size: Self.avatarSize)
        avatarView.draw(item.viewModel, in: avatarArea, on: &canvas)
        canvas.write(lines: makeLines(for: item, width: textArea.width), in: textArea)
    }

    private static func textIndent(forWidth width: Int) -> Int {
        avatarColumnWidth + (width >= minWidthForTime ? timeColumnWidth : 0)
    }

    private func makeLines(for item: HistoryResult.Entry, width: Int) -> [Line] {
        let group = item.changeGroup
        let lines = [group.makeSummaryLine(profileURL: item.viewModel.account.profileURL)] + group.valueLines
        return lines.flatMap { $0.wrapped(to: width) } + [group.omittedNamesLine].compactMap(\.self)
    }
}

/// A history entry on a single line, without an avatar.
struct CompactChangeRow: Cell {
    func height(of item: HistoryResult.Entry, width: Int) -> Int { 1 }

    func draw(_ item: HistoryResult.Entry, in area: Rect, on canvas: inout Canvas) {
        canvas.write(
            [item.timeSpan, Span("  ")]
                + item.changeGroup.makeSummaryLineWithValues(profileURL: item.viewModel.account.profileURL), in: area)
    }
}

extension HistoryResult.Entry {
    fileprivate var timeSpan: Span { Span(changeGroup.latestChange.timestamp.formatLocalTime("%H:%M"), .dim) }
}
