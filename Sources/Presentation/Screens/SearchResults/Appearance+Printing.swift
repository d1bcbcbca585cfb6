import Model
import Query
import TerminalUI
import Text

extension Appearance {
    /// With more lists than this, printed output shows only the section headers by default.
    private static let maxPrintedListCount = 24

    /// Returns the number of accounts to print for each of `results`. `limit` is the value of `--limit`, if any.
    package func computePrintedCounts(of results: [ResultSection], limit: Int?, width: Int) -> [Int] {
        let page = makePage(results, width: width)
        let hasManySections = results.count { $0.topic.isRegular } > 2
        let hasManyLists = results.count { $0.source != nil } > Self.maxPrintedListCount
        return results.enumerated().map { index, result in
            if case .otherValues = result.topic { return 0 }
            if hasManyLists && result.topic.isRegular && presentation == nil && limit == nil { return 0 }
            let presentation = presentation(of: result)
            let columnCount = page.columnRanges(ofSection: index).count
            if presentation.layout.scrollsHorizontally {
                return min(limit ?? columnCount, columnCount, result.accountCount)
            }

            // The default limit shrinks when other sections share the output, and is rounded up to full rows.
            var defaultLimit = presentation.defaultLimit
            if hasManyLists {
                defaultLimit /= 8
            } else if hasManySections || result.topic.isHighlight {
                defaultLimit /= 4
            }
            let rowCount = (defaultLimit + columnCount - 1) / columnCount
            return min(limit ?? rowCount * columnCount, result.accountCount)
        }
    }

    /// Lays out the loaded accounts for printing. A partly loaded section gets a footer with its total count, and a
    /// section without loaded accounts is collapsed to its header.
    package func makePrintedPage(_ results: [ResultSection], width: Int) -> Page {
        var sections = zip(results, makePage(results, width: width).sections).map { result, section in
            var section = section
            section.itemCount = result.viewModels.count
            if section.itemCount < result.accountCount {
                let shownCountText = section.itemCount.withThousandsSeparators
                section.footer = [Span("\(shownCountText) of \(result.accountCount.withThousandsSeparators)", .dim)]
            }
            if result.viewModels.isEmpty { section.collapse() }
            return section
        }
        if let collapsedSource = results.last(where: { $0.viewModels.isEmpty && $0.source != nil })?.source {
            let exampleTerm = collapsedSource.queryTerm.shellQuoted
            let hint = "To list accounts, add --limit N or a term like \(exampleTerm), or use 'ghcache browse'."
            sections.append(Section(text: [.init([]), .init([Span(hint, .dim)])]))
        }
        return Page(sections, width: width, hasSectionBorders: hasSectionBorders)
    }
}
