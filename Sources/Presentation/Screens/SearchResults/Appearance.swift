import Messages
import Model
import Query
import TerminalUI
import Text

/// The display options that turn search results into a page, for both printed output and the browser.
package struct Appearance {
    /// Sections with the same key share one cell, so their columns align. Highlight sections show different fields
    /// from the other sections, so they have a separate cell.
    private struct CellKey: Hashable {
        let presentationName: String
        let isHighlight: Bool
    }

    package var avatarView: AvatarView
    /// The presentation of all sections, or nil to choose one by each section's topic.
    package var presentation: Presentation?
    /// The number of items per row, or nil for the presentation's default.
    package var columnCount: Int?
    /// Whether each section is drawn inside a border.
    package var hasSectionBorders: Bool
    /// The time at which status expiry is evaluated.
    package var now: Timestamp = .now
    /// Whether highlight sections are shown as cards, rather than lists, if `presentation` is nil.
    var showsHighlightsAsCards: Bool = true

    package init(
        avatarView: AvatarView, presentation: Presentation? = nil, columnCount: Int? = nil,
        hasSectionBorders: Bool = false
    ) {
        self.avatarView = avatarView
        self.presentation = presentation
        self.columnCount = columnCount
        self.hasSectionBorders = hasSectionBorders
    }

    /// Lays out `results`. `configureItem` is called with each item, its section and its index in the section,
    /// before the item is measured or drawn.
    func makePage(
        _ results: [ResultSection], width: Int,
        configureItem: @escaping (inout AccountItem, ResultSection, Int) -> Void = { _, _, _ in }
    ) -> Page {
        var cellsByKey: [CellKey: any Cell<AccountItem>] = [:]
        let sections = results.map { result in
            let presentation = presentation(of: result)
            let key = makeCellKey(for: result)
            let cell =
                cellsByKey[key] ?? presentation.makeCell(avatarView, results.filter { makeCellKey(for: $0) == key })
            cellsByKey[key] = cell
            var section = makeSection(
                for: result, layout: presentation.layout, cell: cell, configureItem: configureItem)
            if let columnCount { section.layout.itemWidth = .fraction(of: columnCount) }
            section.header = result.makeHeaderLine(isOnlySection: results.count == 1)
            return section
        }
        return Page(sections, width: width, hasSectionBorders: hasSectionBorders)
    }

    func presentation(of result: ResultSection) -> Presentation {
        if let presentation { return presentation }
        guard showsHighlightsAsCards else { return .list }
        return switch result.topic {
        case .mostFollowed: .grid
        case .recentlyChanged: .carousel
        default: .list
        }
    }

    private func makeCellKey(for result: ResultSection) -> CellKey {
        CellKey(presentationName: presentation(of: result).name, isHighlight: result.topic.isHighlight)
    }

    private func makeSection(
        for result: ResultSection, layout: Layout, cell: some Cell<AccountItem>,
        configureItem: @escaping (inout AccountItem, ResultSection, Int) -> Void
    ) -> Section {
        Section(layout: layout, cell: cell, itemCount: result.accountCount) { [now] position in
            guard let viewModel = result[position] else { return nil }
            var item = AccountItem(viewModel: viewModel, now: now)
            configureItem(&item, result, position)
            return item
        }
    }
}

extension ResultSection {
    /// Returns the title and count, indented by `depth`. Fuzzy matches are labeled so that they are not mistaken for
    /// exact matches.
    func makeHeaderLine(isOnlySection: Bool, marker: String = "", style: Style = .bold) -> Line {
        var details = " · " + accountCount.withThousandsSeparators
        if topic == .fuzzyMatches { details += isOnlySection ? " · no exact matches" : " · not exact matches" }
        let indent = String(repeating: "  ", count: min(depth, 12))
        return [Span(indent + marker + title, style), Span(details, .dim)]
    }
}
