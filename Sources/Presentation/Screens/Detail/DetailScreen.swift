import Messages
import Model
import Query
import TerminalUI
import Text

/// One account's profile, memberships and recent changes, as shown by `ghcache show` and the browser.
package struct DetailScreen {
    /// The limits that determine the height of the screen.
    private struct SizeLimits {
        let avatarHeight: Int
        /// The maximum number of source names in each membership row.
        let maxNameCount: Int
        let maxChangeGroupCount: Int
    }

    /// Longer lines are hard to read.
    private static let maxWidth = 110
    /// The limits that a printed page tries in order, from largest to smallest.
    private static let candidateLimits = [
        SizeLimits(avatarHeight: 10, maxNameCount: 60, maxChangeGroupCount: 8),
        SizeLimits(avatarHeight: 8, maxNameCount: 60, maxChangeGroupCount: 5),
        SizeLimits(avatarHeight: 8, maxNameCount: 16, maxChangeGroupCount: 3),
        SizeLimits(avatarHeight: 6, maxNameCount: 8, maxChangeGroupCount: 3),
        SizeLimits(avatarHeight: 6, maxNameCount: 4, maxChangeGroupCount: 1),
    ]

    private let detail: AccountDetail
    private let avatarView: AvatarView
    private let now: Timestamp

    package init(_ detail: AccountDetail, avatarView: AvatarView, now: Timestamp) {
        self.detail = detail
        self.avatarView = avatarView
        self.now = now
    }

    /// Returns the most detailed page that fits in `maxHeight` rows, so that printing it does not scroll the avatar
    /// off the screen. Returns the smallest page if none fits.
    package func makePage(width: Int, maxHeight: Int?) -> Page {
        var page = Page([], width: width)
        for limits in Self.candidateLimits {
            page = makePage(width: width, limits: limits)
            if page.totalHeight <= maxHeight ?? .max { break }
        }
        return page
    }

    /// Returns a page with every membership and recent change, for a scrollable view.
    func makeFullPage(width: Int) -> Page {
        makePage(width: width, limits: SizeLimits(avatarHeight: 8, maxNameCount: .max, maxChangeGroupCount: .max))
    }

    private func makePage(width: Int, limits: SizeLimits) -> Page {
        let card = WideCard(avatarView: avatarView, avatarHeight: limits.avatarHeight)
        let labeledRows = detail.memberships.makeRows(maxNameCount: limits.maxNameCount) + makeIdentityRows()
        var sections = [
            Section(cell: card, items: [AccountItem(viewModel: detail.viewModel, now: now)]),
            Section(layout: Layout(inset: 2), cell: TextCell(aligning: labeledRows), items: labeledRows),
        ]
        let changeRows = detail.recentChangeGroups.prefix(limits.maxChangeGroupCount).map { group in
            TextCell.Item(
                label: [Span(group.latestChange.timestamp.formatLocalTime("%e %b %Y"), .dim)],
                group.clausesLineWithValues)
        }
        if !changeRows.isEmpty { sections.append(Section(header: .makeHeading("Recent changes"), text: changeRows)) }
        return Page(sections, width: min(width, Self.maxWidth))
    }

    private func makeIdentityRows() -> [TextCell.Item] {
        let account = detail.viewModel.account
        let formerLoginsLine = detail.formerLogins.map { [Span("@" + $0)] }.joined(by: Span(", "))
        let fetchStatus =
            account.syncedAt.map { "fetched " + $0.formatAge(at: now) } ?? "not fetched; run 'ghcache sync'"
        let profileLine = [
            account.profileURL.map { [Span($0, Style.plain.linking(to: $0))] }, [Span("ID \(account.id)", .dim)],
            account.isGone ? [Span("no longer visible", .error)] : nil, [Span(fetchStatus, .dim)],
        ].joined(by: Span(" · ", .dim))
        let sourcesLine = detail.memberships.isEmpty ? [Span("no longer in any source")] : nil
        let labeledLines = [("Sources", sourcesLine), ("Formerly", formerLoginsLine), ("Profile", profileLine)]
        return labeledLines.compactMap { label, line in
            line.map { TextCell.Item(label: [Span(label, .dim)], $0) }
        }
    }
}
