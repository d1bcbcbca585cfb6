import Model
import Query
import TerminalUI
import Text

extension ResultsPane {
    /// The cursor's position in its section, such as "3 of 1,234", or nil if no account is selected.
    var positionText: String? {
        guard let section = selectedSection, let position = cursor.position else { return nil }
        return "\((position + 1).withThousandsSeparators) of \(section.accountCount.withThousandsSeparators)"
    }

    func draw(now: Timestamp, on canvas: inout Canvas) {
        let viewport =
            makeViewport(now: now)
            ?? Viewport(makePage(now: now), height: area.height, anchor: .header(ofSection: 0), near: 0)
        viewport.draw(in: area, on: &canvas)
    }

    /// Returns the viewport that is anchored at the cursor, or nil if the cursor is in no visible section.
    func makeViewport(now: Timestamp? = nil) -> Viewport? {
        guard let sectionIndex = selectedSectionIndex else { return nil }
        let page = makePage(now: now)
        let anchor =
            cursor.position.map { page.layoutRow(ofItem: $0, inSection: sectionIndex) }
            ?? .header(ofSection: sectionIndex)
        return Viewport(page, height: area.height, anchor: anchor, near: cursor.screenRow)
    }

    /// Lays out the visible sections. `now` defaults to `appearance.now`.
    func makePage(now: Timestamp? = nil) -> Page {
        var appearance = appearance
        appearance.now = now ?? appearance.now
        let results = outline.visibleSections
        let basePage = appearance.makePage(results, width: area.width) { [cursor, itemStates] item, result, position in
            item.isSelected = result.id == cursor.sectionID && position == cursor.position
            itemStates.configureItem(&item, sectionID: result.id)
        }
        let sections = results.enumerated().map { index, result in
            var section = basePage.sections[index]
            section.header = makeHeaderLine(for: result)
            section.horizontalScrollOffset = carouselOffsets[result.id] ?? 0
            if outline.expansion(of: result) != .expanded {
                section.collapse()
            } else if section.layout.scrollsHorizontally {
                section.footer = Self.makeCarouselFooter(
                    for: section, columnCount: basePage.columnRanges(ofSection: index).count)
            }
            return section
        }
        return Page(sections, width: area.width, hasSectionBorders: appearance.hasSectionBorders)
    }

    private func makeHeaderLine(for result: ResultSection) -> Line {
        let isSelected = result.id == cursor.sectionID && cursor.isOnHeader
        var line = [isSelected ? Span("▌", .accent) : Span(" ")]
        line += result.makeHeaderLine(
            isOnlySection: outline.visibleSections.count == 1,
            marker: outline.expansion(of: result) == .collapsed ? "▸ " : "▾ ", style: isSelected ? .accent : .bold)
        let childCount = outline.childCount(of: result)
        if childCount > 0 { line.append(Span(" · " + childCount.pluralized("team"), .dim)) }
        return line
    }

    /// Returns the visible range of a carousel, such as "‹ 5–8 of 24 ›", or nil if all of its accounts are visible.
    private static func makeCarouselFooter(for section: Section, columnCount: Int) -> Line? {
        guard section.itemCount > columnCount else { return nil }
        let startPosition = min(section.horizontalScrollOffset, section.itemCount - columnCount)
        let endPosition = startPosition + columnCount
        let rangeText = "\((startPosition + 1).withThousandsSeparators)–\(endPosition.withThousandsSeparators)"
        return [
            Span(startPosition > 0 ? "‹ " : "", .accent),
            Span("\(rangeText) of \(section.itemCount.withThousandsSeparators)", .dim),
            Span(endPosition < section.itemCount ? " ›" : "  ", .accent),
        ]
    }
}
