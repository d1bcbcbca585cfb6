import Model
import Query
import TerminalUI

extension Presentation {
    package static let list: Presentation = Presentation(
        name: "list", summary: "One line per account, in aligned columns", layout: Layout(), defaultLimit: 40
    ) { avatarView, results in ListRow(avatarView: avatarView, results: results) }
}

/// One line of aligned columns, followed by the full profile if the item is expanded.
struct ListRow: Cell {
    /// The width of the avatar and the space after it.
    private static let avatarColumnWidth = 3
    /// The width of the selection bar, the change marker and the avatar column.
    private static let gutterWidth = 2 + avatarColumnWidth

    private let avatarView: AvatarView
    private let profileCell: ProfileCell
    private let columns: ListColumns

    init(avatarView: AvatarView, results: [ResultSection]) {
        self.avatarView = avatarView
        profileCell = ProfileCell(avatarView: avatarView, avatarHeight: 6)
        columns = ListColumns(for: results)
    }

    func height(of item: AccountItem, width: Int) -> Int {
        item.isExpanded == true ? profileCell.height(of: item, width: width - Self.gutterWidth) + 2 : 1
    }

    func draw(_ item: AccountItem, in area: Rect, on canvas: inout Canvas) {
        if item.isSelected {
            let selectionBarArea = Rect(x: area.x, y: area.y, width: 1, height: max(area.height - 1, 1))
            canvas.fill(selectionBarArea, with: Glyph("▌", .accent))
        }
        if item.hasChangeMarker { canvas.setGlyph(Glyph("●", .warning), x: area.x + 1, y: area.y) }
        // Printed output has no selection bar or change marker.
        let indent = item.isExpanded == nil ? Self.avatarColumnWidth : Self.gutterWidth
        let avatarArea = Rect(
            x: area.x + indent - Self.avatarColumnWidth, y: area.y, size: AvatarView.squareSize(height: 1))
        avatarView.draw(item.viewModel, in: avatarArea, on: &canvas)
        columns.draw(item, in: area.inset(left: indent), on: &canvas)
        if item.isExpanded == true {
            profileCell.draw(item, in: area.inset(left: Self.gutterWidth, top: 1), on: &canvas)
        }
    }
}
