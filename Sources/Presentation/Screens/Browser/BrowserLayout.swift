import TerminalUI

/// The division of the terminal into the browser's bars and body.
struct BrowserLayout {
    /// On a terminal with fewer rows, the bars are hidden and the body uses every row.
    private static let minHeightForBars = 6

    private let bounds: Rect

    init(size: Size) { bounds = Rect(size: size) }

    var hasBars: Bool { bounds.height >= Self.minHeightForBars }
    var titleBarArea: Rect { bounds.row(0) }
    var searchBarArea: Rect { bounds.row(1) }
    var bodyArea: Rect { bounds.inset(top: hasBars ? 2 : 0, bottom: hasBars ? 1 : 0) }
    var statusBarArea: Rect { bounds.row(bounds.height - 1) }
}
