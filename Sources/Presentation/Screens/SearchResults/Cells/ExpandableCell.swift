import TerminalUI

/// Delegates to one of two cells, depending on whether the item is expanded.
struct ExpandableCell<Collapsed: Cell<AccountItem>, Expanded: Cell<AccountItem>>: Cell {
    let collapsedCell: Collapsed
    let expandedCell: Expanded

    func height(of item: AccountItem, width: Int) -> Int {
        item.isExpanded == true
            ? expandedCell.height(of: item, width: width) : collapsedCell.height(of: item, width: width)
    }

    func draw(_ item: AccountItem, in area: Rect, on canvas: inout Canvas) {
        if item.isExpanded == true {
            expandedCell.draw(item, in: area, on: &canvas)
        } else {
            collapsedCell.draw(item, in: area, on: &canvas)
        }
    }
}
