import Model
import Query
import TerminalUI

/// A scrollable screen that covers the results: an account's details, or the help.
struct OverlayPane {
    enum Content: Equatable {
        case detail(accountID: Int)
        case help
    }

    /// A row count that exceeds the height of any overlay.
    private static let maxScrollDistance = 9999

    let content: Content
    /// The number of content rows above the top edge.
    private(set) var scrollOffset: Int = 0

    init(_ content: Content) { self.content = content }

    /// The account whose details are shown, or nil for the help.
    var accountID: Int? {
        switch content {
        case .detail(let accountID): accountID
        case .help: nil
        }
    }

    /// Returns the signed number of rows by which `key` scrolls, or nil if `key` does not scroll.
    static func scrollDistance(for key: Key, visibleHeight: Int) -> Int? {
        switch key {
        case .up: -1
        case .down: 1
        case .wheelUp: -3
        case .wheelDown: 3
        case .pageUp: -visibleHeight
        case .pageDown: visibleHeight
        case .home: -maxScrollDistance
        case .end: maxScrollDistance
        default: nil
        }
    }

    /// Scrolls by `distance` rows, stopping at either end of the content.
    mutating func scroll(by distance: Int, contentHeight: Int, visibleHeight: Int) {
        scrollOffset = max(min(scrollOffset + distance, contentHeight - visibleHeight), 0)
    }

    /// Returns whether `key`, which does not scroll, closes the overlay. Every such key closes the help.
    func isClosed(by key: Key) -> Bool { content == .help || [.escape, .left, .backspace].contains(key) }

    /// Returns the content, or a loading message if `detail` is not yet that of `accountID`.
    func makePage(detail: AccountDetail?, appearance: Appearance, width: Int) -> Page {
        if content == .help { return HelpScreen.makePage(width: width) }
        guard let detail, detail.viewModel.id == accountID else { return Page([Message.loading.section], width: width) }
        return DetailScreen(detail, avatarView: appearance.avatarView, now: appearance.now).makeFullPage(width: width)
    }
}

extension Message {
    static let loading: Message = Message("Loading…", advice: "Keys remain active. Press q to quit.")
}
