import Model
import TerminalUI
import Text

extension Presentation {
    package static let grid: Presentation = Presentation(
        name: "grid", summary: "Cards with avatars, as many per row as fit",
        layout: Layout(itemWidth: .atLeast(32), estimatedHeight: GridCard.maxHeight), defaultLimit: 24
    ) { avatarView, _ in
        ExpandableCell(collapsedCell: GridCard(avatarView: avatarView), expandedCell: WideCard(avatarView: avatarView))
    }
}

/// A card with an avatar beside the login, up to two lines of the status or bio, and the counts in the bottom border.
struct GridCard: Cell {
    private static let avatarHeight = 5
    static let maxHeight: Int = avatarHeight + 4

    let avatarView: AvatarView

    func height(of item: AccountItem, width: Int) -> Int {
        let baseHeight = Self.avatarHeight + 2
        guard let text = item.account.profile.activeStatusMessage(at: item.now) ?? item.account.profile.bio else {
            return baseHeight
        }
        // The UTF-8 length is a cheap upper bound on the display width.
        return baseHeight + (text.utf8.count > width - 4 ? 2 : 1)
    }

    func draw(_ item: AccountItem, in area: Rect, on canvas: inout Canvas) {
        let account = item.account
        let contentArea = item.drawBorder(around: area, on: &canvas)
        let isNarrow = contentArea.width < 24
        let avatarSize = AvatarView.squareSize(height: isNarrow ? 2 : Self.avatarHeight)
        avatarView.draw(item.viewModel, in: Rect(x: contentArea.x, y: contentArea.y, size: avatarSize), on: &canvas)

        let nameArea = contentArea.inset(left: avatarSize.width + (contentArea.width > 28 ? 2 : 1))
        let nameLines = [account.loginLine, account.nameLine].compactMap(\.self)
        canvas.write(lines: nameLines, in: nameArea)

        // A narrow card shows the details below the avatar instead of beside it.
        let detailArea = isNarrow ? contentArea : nameArea
        let detailOffset = isNarrow ? avatarSize.height : nameLines.count
        let tagLines: [Line?] = item.makeTagLines(width: detailArea.width)
        let detailLines =
            [item.latestChangeLine] + tagLines + [account.companyLine, account.locationLine, account.languageLine]
        canvas.write(
            lines: Array(detailLines.compactMap(\.self).prefix(Self.avatarHeight - detailOffset)),
            in: detailArea.inset(top: detailOffset))

        if let countsLine = account.compactCountsLine {
            canvas.write([Span(" ")] + countsLine + [Span(" ")], in: contentArea.row(contentArea.height), .right)
        }
        drawStatusOrBio(of: item, in: contentArea.inset(top: Self.avatarHeight), on: &canvas)
    }

    private func drawStatusOrBio(of item: AccountItem, in area: Rect, on canvas: inout Canvas) {
        let status = item.account.profile.activeStatusMessage(at: item.now)?.displayText
        let text = status ?? item.account.profile.bio?.displayText ?? ""
        let style = status == nil ? Style.plain : Style(attributes: .italic)
        canvas.write(lines: text.wrapped(to: area.width, maxLines: area.height).map { [Span($0, style)] }, in: area)
    }
}
