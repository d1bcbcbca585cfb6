import Query

/// The selected header or account of the results pane, and its row on the screen.
struct Cursor: Equatable {
    /// The selected section, or nil until the results of a new search are loaded.
    var sectionID: String?
    /// The index of the selected account in its section, or nil if the header is selected.
    var position: Int? = 0
    /// The account that stays selected when the order changes. `position` is its last known index.
    var accountID: Int?
    /// The row of the selection within the pane, which determines the vertical scroll position.
    var screenRow: Int = 0

    var isOnHeader: Bool { position == nil }
}

extension Cursor {
    /// Creates a cursor on the account at `position` in `section`, or on the header if `position` is nil.
    init(section: ResultSection, position: Int?, screenRow: Int) {
        self.init(
            sectionID: section.id, position: position, accountID: position.flatMap { section[$0]?.id },
            screenRow: screenRow)
    }
}
