/// The arrangement of a section's items. Items are placed side by side in groups, and groups are stacked vertically.
package struct Layout: Equatable, Sendable {
    /// The rule that determines the width of an item.
    package enum Width: Equatable, Sendable {
        /// The section's width divided by the associated value.
        case fraction(of: Int)
        /// A minimum width. A group holds as many items as fit, stretched to fill the section.
        case atLeast(Int)
    }

    /// A `fraction` layout uses fewer columns if its items would otherwise be narrower than this.
    private static let minFractionalItemWidth = 12

    package var itemWidth: Width
    /// The height that is assumed for an item that is not loaded yet. A group is as tall as its tallest item.
    package var estimatedHeight: Int
    package var columnGap: Int
    package var rowGap: Int
    /// The number of blank columns on the left and on the right.
    package var inset: Int
    /// Whether the section is a carousel: a single group that scrolls through the items.
    package var scrollsHorizontally: Bool

    package init(
        itemWidth: Width = .fraction(of: 1), estimatedHeight: Int = 1, columnGap: Int = 1,
        rowGap: Int = 0, inset: Int = 0, scrollsHorizontally: Bool = false
    ) {
        self.itemWidth = itemWidth
        self.estimatedHeight = estimatedHeight
        self.columnGap = columnGap
        self.rowGap = rowGap
        self.inset = inset
        self.scrollsHorizontally = scrollsHorizontally
    }

    /// Returns the terminal columns of each item in a layout row that is `width` columns wide.
    /// The result has at least one element.
    package func columnRanges(forWidth width: Int) -> [Range<Int>] {
        let inset = min(inset, width / 4)
        // Counting a gap after the last item lets every item be treated as its width plus one gap.
        let availableWidth = max(width - 2 * inset, 0) + columnGap
        func countItemsThatFit(minWidth: Int) -> Int { max(availableWidth / max(minWidth + columnGap, 1), 1) }

        let itemCount =
            switch itemWidth {
            case .fraction(let divisor): min(max(divisor, 1), countItemsThatFit(minWidth: Self.minFractionalItemWidth))
            case .atLeast(let minWidth): countItemsThatFit(minWidth: minWidth)
            }
        return (0..<itemCount).map { index in
            let startColumn = inset + availableWidth * index / itemCount
            return startColumn..<max(inset + availableWidth * (index + 1) / itemCount - columnGap, startColumn)
        }
    }
}
