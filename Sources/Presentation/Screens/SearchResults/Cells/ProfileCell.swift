import Model
import Query
import TerminalUI

/// An avatar and the full profile. The text wraps beside the avatar, or below it if the cell is narrow.
struct ProfileCell: Cell {
    let avatarView: AvatarView
    let avatarHeight: Int

    func height(of item: AccountItem, width: Int) -> Int {
        let (avatarArea, textArea) = splitArea(Rect(x: 0, y: 0, width: width, height: 0))
        return max(avatarArea.height, textArea.y + makeLines(for: item, width: textArea.width).count)
    }

    func draw(_ item: AccountItem, in area: Rect, on canvas: inout Canvas) {
        let (avatarArea, textArea) = splitArea(area)
        avatarView.draw(item.viewModel, in: avatarArea, on: &canvas)
        canvas.write(lines: makeLines(for: item, width: textArea.width), in: textArea)
    }

    private func splitArea(_ area: Rect) -> (avatarArea: Rect, textArea: Rect) {
        let avatarArea = Rect(
            x: area.x, y: area.y, size: AvatarView.squareSize(height: min(avatarHeight, area.width / 2)))
        let fitsSideBySide = area.width >= avatarArea.width + 26
        let textArea = fitsSideBySide ? area.inset(left: avatarArea.width + 2) : area.inset(top: avatarArea.height)
        return (avatarArea, textArea)
    }

    private func makeLines(for item: AccountItem, width: Int) -> [Line] {
        func wrapFields(_ fields: [Line?], gap: Int = 3) -> [Line] {
            fields.compactMap(\.self).flatMap { $0.wrapped(to: width) }.flowed(to: width, gap: gap)
        }
        let account = item.account
        let attributes = item.viewModel.membershipAttributes
        let twitterLine = account.profile.twitterUsername?.displayText.map { [Span("Twitter ", .dim), Span("@" + $0)] }
        let hireableLine = account.profile.isHireable ? [Span("for hire", .success)] : nil
        let createdAtLine = account.profile.createdAt.map { [Span("on GitHub since " + $0.formatUTC("%b %Y"), .dim)] }
        let statusLine = account.makeStatusLine(at: item.now)
        let paragraphs = [
            wrapFields([account.loginLine, account.nameLine, account.pronounsLine, item.latestChangeLine], gap: 2)
                + wrapFields([attributes.roleLine, attributes.contributionsLine, attributes.starredAtLine, statusLine]),
            wrapFields([account.bioLine]),
            wrapFields([account.companyLine, account.locationLine, account.blogLine, twitterLine])
                + wrapFields([account.languageLine, account.topRepositoriesLine, hireableLine]),
            wrapFields(account.labeledCountLines + [createdAtLine]),
        ].filter { !$0.isEmpty }
        // Blank lines separate the paragraphs only if the text then still fits within `avatarHeight`.
        let spacedLines = Array(paragraphs.joined(separator: [[]]))
        return spacedLines.count <= avatarHeight ? spacedLines : Array(paragraphs.joined())
    }
}
