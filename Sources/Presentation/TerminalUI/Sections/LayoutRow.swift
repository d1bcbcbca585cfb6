/// Identifies a full-width row of a page's layout: the header of a section, one of its item groups, or its footer.
/// A layout row may span several screen rows.
package struct LayoutRow: Hashable, Comparable, Sendable {
    package let sectionIndex: Int
    /// The index of the item group. It is -1 for the header and equals the group count for the footer.
    package let groupIndex: Int

    package init(sectionIndex: Int, groupIndex: Int) {
        self.sectionIndex = sectionIndex
        self.groupIndex = groupIndex
    }

    package static func header(ofSection sectionIndex: Int) -> LayoutRow {
        LayoutRow(sectionIndex: sectionIndex, groupIndex: -1)
    }

    package var isHeader: Bool { groupIndex < 0 }

    package static func < (lhs: LayoutRow, rhs: LayoutRow) -> Bool {
        (lhs.sectionIndex, lhs.groupIndex) < (rhs.sectionIndex, rhs.groupIndex)
    }
}
