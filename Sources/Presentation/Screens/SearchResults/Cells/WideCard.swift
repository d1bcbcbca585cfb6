import Model
import TerminalUI

extension Presentation {
    package static let cards: Presentation = Presentation(
        name: "cards", summary: "Wide cards with the full profile",
        layout: Layout(itemWidth: .atLeast(72), estimatedHeight: 8), defaultLimit: 12
    ) { avatarView, _ in
        ExpandableCell(
            collapsedCell: WideCard(avatarView: avatarView),
            expandedCell: WideCard(avatarView: avatarView, avatarHeight: 10))
    }
}

/// The full profile inside a border.
struct WideCard: Cell {
    private let profileCell: ProfileCell

    init(avatarView: AvatarView, avatarHeight: Int = 6) {
        profileCell = ProfileCell(avatarView: avatarView, avatarHeight: avatarHeight)
    }

    func height(of item: AccountItem, width: Int) -> Int { profileCell.height(of: item, width: width - 4) + 2 }

    func draw(_ item: AccountItem, in area: Rect, on canvas: inout Canvas) {
        profileCell.draw(item, in: item.drawBorder(around: area, on: &canvas), on: &canvas)
    }
}
