import Model
import Query
import TerminalUI

/// The input of an account cell: an account and its display state.
struct AccountItem {
    var viewModel: AccountViewModel
    /// The time at which status expiry is evaluated.
    var now: Timestamp
    var isSelected: Bool = false
    /// The value is nil in printed output, where items cannot be expanded.
    var isExpanded: Bool?
    /// Whether a sync has just changed the account while it was loaded in the browser.
    var hasChangeMarker: Bool = false

    var account: Account { viewModel.account }

    /// The change for which the account is listed under "Recently changed".
    var latestChangeLine: Line? { viewModel.latestChange.map { [Span($0.shortDescription, .warning)] } }

    /// Returns the short attributes that a card shows first, wrapped to `width`.
    func makeTagLines(width: Int) -> [Line] {
        let attributes = viewModel.membershipAttributes
        let tags = [
            attributes.notableRoleLine, attributes.contributionsLine, attributes.starredAtLine,
            account.makeBusyLine(at: now), account.pronounsLine,
        ]
        return tags.compactMap(\.self).flowed(to: width, gap: 2)
    }

    /// Draws a card's border and state markers, and returns the content area.
    func drawBorder(around area: Rect, on canvas: inout Canvas) -> Rect {
        if isSelected {
            canvas.draw(.heavy, around: area, .accent)
        } else {
            canvas.draw(.rounded, around: area, hasChangeMarker ? .warning : .dim)
        }
        var markers: Line = []
        if hasChangeMarker { markers.append(Span("●", .warning)) }
        if isExpanded == true { markers.append(Span("▾", .accent)) }
        canvas.write(markers, in: area.inset(right: 2), .right)
        return area.inset(horizontal: 2, vertical: 1)
    }
}
