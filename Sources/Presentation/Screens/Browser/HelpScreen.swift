import Messages
import Model
import Query
import TerminalUI

/// The key bindings and query syntax that `?` shows in the browser.
enum HelpScreen {
    private static let keyDescriptions: KeyValuePairs = [
        "← ↓ ↑ →  h j k l": "Move the selection (also with the mouse wheel or a click)",
        "→ ←": "On a header: expand its teams, then its accounts; collapse",
        "PgUp PgDn": "Move by one screen",
        "Home End": "Go to the first or last account",
        "[ ]": "Go to the previous or next section",
        "/": "Search as you type, with shell editing keys. Enter keeps the results; Esc restores the previous search",
        "Tab": "Next layout",
        "Enter": "Open the account's details; Esc closes them",
        "Space": "Expand or collapse the selected account or section",
        "g s r": "Next grouping, next sort order, reverse the order",
        "y o": "Copy the login; open the profile in a web browser",
        "q": "Quit",
    ]

    static func makePage(width: Int) -> Page {
        let keyRows = keyDescriptions.map { keys, description in
            TextCell.Item(label: [Span(keys, .bold)], [Span(description)])
        }
        let sections = [
            Section(header: .makeHeading("Keys"), text: keyRows),
            Section(
                header: .makeHeading("Search"),
                lines: Query.syntaxHelp.split(separator: "\n").map { [Span(String($0))] }),
        ]
        return Page(sections, width: min(width, 100))
    }
}
