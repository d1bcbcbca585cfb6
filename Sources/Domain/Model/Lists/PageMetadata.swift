/// The stored metadata of one page of a list.
package struct PageMetadata: Hashable, Sendable {
    /// Whether the account IDs on a page have changed. The raw values are stored in the cache.
    package enum PageChangeState: Int, Sendable {
        /// Every account that was removed from the list's pages has been reconciled with the cached members.
        case reconciled = 0
        /// The page is the same as in the previous scan.
        case unchanged = 1
        /// The page differs from the previous scan.
        case changed = 2
    }

    /// A defect in the rows of a page, in ascending order of severity. The raw values are stored in the cache.
    package enum PageDefect: Int, Comparable, Sendable {
        case none = 0
        /// Every row has an account ID, but at least one account could not be added as a member.
        case unreadableRow = 1
        /// The page may contain an account whose ID is unknown.
        case missingRow = 2

        package static func < (lhs: PageDefect, rhs: PageDefect) -> Bool { lhs.rawValue < rhs.rawValue }
    }

    package var rowCount: Int = 0
    /// The range from the first row's sort key to the last row's, or nil if the rows are not ordered by a sort key.
    package var keyRange: ClosedRange<Int>?
    package var changeState: PageChangeState = .changed
    package var defect: PageDefect = .none
    /// Whether GitHub's pagination limit prevents fetching the next page.
    package var isCapped: Bool = false

    package init() {}
}
