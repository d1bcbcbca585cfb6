import Model
import TerminalUI

extension Presentation {
    package static let carousel: Presentation = Presentation(
        name: "carousel", summary: "One row of avatars per section",
        layout: Layout(itemWidth: .atLeast(22), estimatedHeight: CarouselTile.height, scrollsHorizontally: true),
        defaultLimit: 24
    ) { avatarView, _ in
        ExpandableCell(
            collapsedCell: CarouselTile(avatarView: avatarView), expandedCell: WideCard(avatarView: avatarView))
    }
}

/// A card with a large avatar above the login, and the counts in the bottom border.
struct CarouselTile: Cell {
    private static let avatarHeight = 6
    static let height: Int = avatarHeight + 5

    let avatarView: AvatarView

    func height(of item: AccountItem, width: Int) -> Int { Self.height }

    func draw(_ item: AccountItem, in area: Rect, on canvas: inout Canvas) {
        let account = item.account
        let contentArea = item.drawBorder(around: area, on: &canvas)
        let avatarSize = AvatarView.squareSize(height: min(Self.avatarHeight, contentArea.width / 2))
        let avatarX = contentArea.x + (contentArea.width - avatarSize.width) / 2
        avatarView.draw(item.viewModel, in: Rect(x: avatarX, y: contentArea.y, size: avatarSize), on: &canvas)

        let captionLine =
            item.latestChangeLine ?? item.makeTagLines(width: contentArea.width).first ?? account.companyLine
        let lines = [account.loginLine, account.nameLine, captionLine ?? account.locationLine].compactMap(\.self)
        canvas.write(lines: lines, in: contentArea.inset(top: Self.avatarHeight), .center)
        if let countsLine = account.compactCountsLine {
            canvas.write([Span(" ")] + countsLine + [Span(" ")], in: contentArea.row(contentArea.height), .center)
        }
    }
}
