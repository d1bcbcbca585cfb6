import Query
import TerminalUI

extension ResultsPane {
    /// Whether any account within one screen of the viewport has not been loaded.
    var isNearUnloadedAccounts: Bool {
        let rangesBySectionID = computePositionRanges(marginScreenCount: 1)
        return outline.visibleSections.contains { section in
            guard let positions = rangesBySectionID[section.id] else { return false }
            return positions.clamped(to: section.loadedRange) != positions
        }
    }

    /// Returns, by section ID, the positions that are visible or within `marginScreenCount` screens of the viewport.
    func computePositionRanges(marginScreenCount: Int) -> [String: Range<Int>] {
        guard let viewport = makeViewport() else { return [:] }
        var rangesBySectionID: [String: Range<Int>] = [:]
        for (layoutRow, _) in viewport.findVisibleRows(margin: marginScreenCount * max(viewport.height, 1)) {
            var positions = viewport.page.itemIndices(in: layoutRow)
            guard !positions.isEmpty else { continue }
            let section = outline.visibleSections[layoutRow.sectionIndex]
            if viewport.page.sections[layoutRow.sectionIndex].layout.scrollsHorizontally {
                let margin = marginScreenCount * positions.count
                positions = (positions.lowerBound - margin..<positions.upperBound + margin)
                    .clamped(to: 0..<section.accountCount)
            }
            let startPosition = (rangesBySectionID[section.id] ?? positions).lowerBound
            rangesBySectionID[section.id] = startPosition..<positions.upperBound
        }
        return rangesBySectionID
    }
}
