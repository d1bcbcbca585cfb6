import Query
import TerminalUI

/// A named way to display accounts, such as `--grid`: a layout and the cell that fills it.
package struct Presentation: Sendable, Equatable {
    /// The presentations in the order in which Tab cycles through them.
    package static let all: [Presentation] = [.list, .grid, .carousel, .cards]

    /// The name of the command-line flag.
    package let name: String
    /// The help text of the flag.
    package let summary: String
    let layout: Layout
    /// The number of accounts that a printed section shows without `--limit`.
    let defaultLimit: Int
    /// Creates the cell. `results` contains every section that shares the cell, so that it can align their columns.
    let makeCell: @Sendable (_ avatarView: AvatarView, _ results: [ResultSection]) -> any Cell<AccountItem>

    package static func == (lhs: Presentation, rhs: Presentation) -> Bool { lhs.name == rhs.name }
}
