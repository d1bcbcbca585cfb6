import Messages
import Model
import Posix
import Query
import Text

/// A self-contained HTML page for browsing and searching accounts offline.
package struct WebPage {
    package enum Layout: String, CaseIterable, Sendable {
        case grid, cards, list, carousel
    }

    package static let maxAccountCount: Int = 20_000

    private static let template = HTMLTemplate(PackageResources.page_html)
    private static let stylesheet = Markup(
        trusted: [
            PackageResources.page_css, PackageResources.nav_css, PackageResources.cards_css,
            PackageResources.profile_css, PackageResources.print_css,
        ].joined())

    private let content: ExportContent
    private let title: String
    private let layout: Layout
    private let sections: [PageSection]
    private let cards: [ProfileCard]

    package init(_ content: ExportContent, title: String, layout: Layout, at now: Timestamp) {
        self.content = content
        self.title = title
        self.layout = layout
        var anchorAllocator = AnchorAllocator()
        sections = PageSection.makeSections(for: content, anchorAllocator: &anchorAllocator)
        cards = content.viewModels.map {
            ProfileCard(viewModel: $0, anchor: anchorAllocator.allocateAnchor("@" + $0.account.login), now: now)
        }
    }

    package func write(to file: File) throws {
        var output = BufferedWriter(to: file)
        output.bytes = try renderTemplate().bytes
        // Avatars make up most of the file. They are written last, so that the page is usable while they load.
        for stylesheet in AvatarStylesheet.makeStylesheets(for: content.viewModels) {
            output.bytes += stylesheet.render().bytes
            try output.flushIfFull()
        }
        output.bytes += "</body></html>\n".utf8
        try output.flush()
    }

    /// Renders the page up to the avatar stylesheets.
    private func renderTemplate() throws -> Markup {
        let teamCount = sections.count(where: \.isTeam)
        let isGroupedByTeam = teamCount > 0 && sections.allSatisfy { $0.isTeam || !$0.hasSource }
        // Each card is written once: inside its section, or after all sections if any account is in more than one.
        let hasOverlappingSections = sections.reduce(0) { $0 + $1.memberIDs.count } > cards.count
        let cardsByID = Dictionary(cards.map { ($0.viewModel.id, $0) }) { first, _ in first }
        let tree = SectionTree(sections)
        let renderedSections = sections.indices.map { index in
            tree.renderSection(
                at: index, hasHeading: content.isGrouped, cardsByID: cardsByID, embedsCards: !hasOverlappingSections)
        }
        return Self.template.render(with: [
            "title": title.escapedMarkup,
            "layout": layout.rawValue.escapedMarkup,
            "accountCount": cards.count.pluralized("person", "people").escapedMarkup,
            "teamCount": teamCount > 0 ? teamCount.pluralized("team").escapedMarkup : nil,
            "date": dateLabel?.escapedMarkup,
            "gaps": content.completeness.summaries.joined(separator: "; ").nonEmpty?.escapedMarkup,
            "navTitle": (isGroupedByTeam ? "Teams" : "Sections").escapedMarkup,
            "nav": sections.count > 1 ? tree.renderNavigation() : nil,
            "sections": Markup(joining: renderedSections),
            "allCards": hasOverlappingSections
                ? Markup(joining: cards.lazy.map { $0.render(badge: $0.viewModel.membershipAttributes.badge) }) : nil,
            "membershipData": try Markup(json: MembershipData(cards: cards, sections: sections)),
            "searchData": try Markup(json: SearchData(accounts: content.viewModels.map(\.account), sections: sections)),
            "style": Self.stylesheet,
            "script": PageScript.source,
            "scriptHash": PageScript.hash,
        ])
    }

    private var dateLabel: String? {
        // The `--at` date is formatted in local time, because it was parsed in local time.
        content.asOf.map { "As of " + $0.formatLocalTime("%-d %B %Y") }
            ?? content.completeness.syncedAt.map { "Synced " + $0.formatUTC("%-d %B %Y, %H:%M UTC") }
    }
}
