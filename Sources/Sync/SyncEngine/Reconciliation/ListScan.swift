import Model

/// One complete traversal of a list's pages.
/// Each page is a consistent snapshot, but the pages are fetched at different times. If an earlier member leaves
/// between two requests, all later rows shift back and one row is skipped at the page boundary.
struct ListScan: Equatable {
    /// The range of sort keys between two adjacent pages, in which the scan may have skipped a member.
    struct Gap: Equatable {
        /// The 1-based number of the page before the gap.
        let precedingPage: Int
        let keyRange: ClosedRange<Int>
    }

    /// The key range of a gap whose position is unknown, as in a list without a sort key.
    static let allKeys: ClosedRange<Int> = Int.min...Int.max

    var pages: [PageMetadata]
    /// The cached members that appear on no page.
    var missingMembers: [ListedAccount] = []
    /// Whether GitHub refused to return further pages.
    var hitPaginationLimit: Bool = false
    /// Whether the scan resumed one that began more than an hour ago.
    var isStale: Bool = false

    var rowCount: Int { pages.reduce(0) { $0 + $1.rowCount } }
    var worstDefect: PageMetadata.PageDefect { pages.map(\.defect).max() ?? .none }
    var isCapped: Bool { hitPaginationLimit || pages.contains(where: \.isCapped) }

    /// Whether the last of several pages is empty. This is ambiguous: either the member count is a multiple of the page
    /// size, or GitHub wrongly returned an empty page.
    var endsOnEmptyPage: Bool { pages.count > 1 && pages.last?.rowCount == 0 }

    /// The page boundaries at which a member may have been skipped. A boundary is treated as safe if both pages are
    /// unchanged since the previous scan, so the same row being skipped twice in a row is undetectable.
    var gaps: [Gap] {
        zip(pages, pages.dropFirst()).enumerated().compactMap { index, pair in
            let (page, nextPage) = pair
            guard page.changeState == .changed || nextPage.changeState == .changed else { return nil }
            guard pages[0].keyRange != nil, let lastKey = page.keyRange?.upperBound,
                let nextKey = nextPage.rowCount == 0 ? .max : nextPage.keyRange?.lowerBound
            else { return Gap(precedingPage: index + 1, keyRange: Self.allKeys) }
            // Overlapping pages repeat rows and cannot have skipped any.
            return lastKey <= nextKey ? Gap(precedingPage: index + 1, keyRange: lastKey...nextKey) : nil
        }
    }
}
