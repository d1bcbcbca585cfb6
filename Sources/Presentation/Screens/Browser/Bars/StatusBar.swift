import TerminalUI

/// The browser's last row: a notice or the cursor position, and the key hints.
struct StatusBar {
    /// The element that receives keys, which determines the key hints.
    enum Focus {
        case sectionHeader
        case account(hasMultipleSections: Bool)
        case searchLine, picker, detail, help
    }

    /// The notice takes precedence over `position`.
    let notice: String?
    let position: String?
    let focus: Focus

    func draw(in area: Rect, on canvas: inout Canvas) {
        let leadingLine = notice.map { [Span($0, .bold)] } ?? position.map { [Span($0, .dim)] } ?? []
        let hintLines = keyHints.map { key, action in [Span(key, .bold), Span(" " + action, .dim)] }
        canvas.drawBar(leadingLine: leadingLine, trailingItems: hintLines, in: area)
    }

    /// The keys and their actions in order of priority. A narrow terminal omits the last hints.
    private var keyHints: KeyValuePairs<String, String> {
        switch focus {
        case .sectionHeader:
            ["?": "help", "q": "quit", "→": "expand", "←": "collapse", "Enter": "accounts", "g": "group"]
        case .account(hasMultipleSections: true):
            [
                "?": "help", "q": "quit", "Enter": "open", "]": "next section", "Tab": "layout", "g": "group",
                "s": "sort",
            ]
        case .account(hasMultipleSections: false):
            ["?": "help", "q": "quit", "Enter": "open", "Space": "expand", "Tab": "layout", "g": "group", "s": "sort"]
        case .searchLine: ["Enter": "apply", "Esc": "cancel"]
        case .picker: ["Enter": "pick", "↑↓": "move", "Esc": "cancel", "Tab": "layout"]
        case .detail: ["Esc": "back", "y": "copy", "o": "web", "q": "quit"]
        case .help: ["Esc": "back", "↑↓": "scroll", "q": "quit"]
        }
    }
}
