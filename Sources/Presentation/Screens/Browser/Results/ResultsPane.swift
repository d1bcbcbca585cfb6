import Model
import Query
import TerminalUI

/// The scrollable sections of accounts, with a cursor. Only the methods in this file modify the pane.
struct ResultsPane {
    /// If fewer grid cards than this fit in the pane, the highlight sections are shown as lists.
    private static let minVisibleCardCount = 9

    private(set) var appearance: Appearance
    private(set) var area: Rect
    private(set) var outline: SectionOutline = SectionOutline()
    private(set) var cursor: Cursor = Cursor()
    private(set) var itemStates: ItemStates = ItemStates()
    /// The position of the first visible account of each carousel, by section ID.
    private(set) var carouselOffsets: [String: Int] = [:]

    init(appearance: Appearance, area: Rect) {
        self.appearance = appearance
        self.area = area
        resize(to: area)
    }

    var selectedSectionIndex: Int? { outline.visibleSections.firstIndex { $0.id == cursor.sectionID } }
    var selectedSection: ResultSection? { selectedSectionIndex.map { outline.visibleSections[$0] } }
    var selectedAccount: AccountViewModel? { cursor.position.flatMap { selectedSection?[$0] } }

    /// The value is false while the cursor is on an account that has not been loaded.
    var isSelectionLoaded: Bool { cursor.isOnHeader || selectedAccount != nil || outline.visibleSections.isEmpty }

    // MARK: Content

    mutating func resize(to newArea: Rect) {
        area = newArea
        let columnCount = Presentation.grid.layout.columnRanges(forWidth: area.width).count
        let rowCount = area.height / GridCard.maxHeight
        appearance.showsHighlightsAsCards = columnCount * rowCount >= Self.minVisibleCardCount
    }

    /// Replaces the sections, and moves the cursor to the new position of its account if that is loaded.
    mutating func replaceSections(_ sections: [ResultSection], startsCollapsed: Bool, isNewSearch: Bool) {
        if isNewSearch { carouselOffsets = [:] }
        outline.replaceSections(sections, startsCollapsed: startsCollapsed)
        guard let accountID = cursor.accountID,
            let location = outline.findAccount(id: accountID, preferredSectionID: cursor.sectionID)
        else { return }
        cursor.sectionID = location.sectionID
        cursor.position = location.position
        outline.revealSection(id: location.sectionID)
    }

    mutating func markChanged(accountIDs: [Int]) { itemStates.markChanged(accountIDs: accountIDs) }

    mutating func clearChangeMarkers() { itemStates.clearChangeMarkers() }

    // MARK: Cursor

    /// Sets the cursor without validating it, because its section may not be loaded yet.
    mutating func restoreCursor(_ savedCursor: Cursor) { cursor = savedCursor }

    /// Moves the cursor to a header or account that exists, and scrolls it into view. While `isSnapshotCurrent` is
    /// false, the sections belong to an earlier search and do not determine which account the cursor tracks.
    mutating func normalizeCursor(isSnapshotCurrent: Bool) {
        guard let firstSection = outline.visibleSections.first else { return }
        if isSnapshotCurrent && selectedSectionIndex == nil { cursor = Cursor(sectionID: firstSection.id) }
        clampCursorAndScroll()
        if isSnapshotCurrent { cursor.accountID = selectedAccount?.id }
    }

    private mutating func clampCursorAndScroll() {
        guard let section = selectedSection else { return }
        if outline.expansion(of: section) == .expanded {
            cursor.position = cursor.position.map { max(min($0, section.accountCount - 1), 0) }
        } else {
            cursor.position = nil
        }
        guard let viewport = makeViewport() else { return }
        cursor.screenRow = viewport.anchorScreenRow
        if let position = cursor.position,
            viewport.page.sections[viewport.anchor.sectionIndex].layout.scrollsHorizontally
        {
            let visiblePositions = viewport.page.itemIndices(in: viewport.anchor)
            let minOffset = position - visiblePositions.count + 1
            carouselOffsets[section.id] = min(max(visiblePositions.lowerBound, minOffset), position)
        }
    }

    private mutating func moveCursor(to target: Cursor?) {
        guard let target else { return }
        cursor = target
        clampCursorAndScroll()
    }

    private func makeNavigator() -> CursorNavigator? {
        makeViewport().map { CursorNavigator(viewport: $0, outline: outline, cursor: cursor) }
    }

    // MARK: Input

    /// Handles a navigation or layout key, and ignores other keys. `stopsOnHeaders` applies to Up and Down.
    mutating func handleKey(_ key: Key, stopsOnHeaders: Bool) {
        switch key {
        case .up: moveVertically(step: -1, stopsOnHeaders: stopsOnHeaders)
        case .down: moveVertically(step: 1, stopsOnHeaders: stopsOnHeaders)
        case .wheelUp: scrollWheel(step: -1)
        case .wheelDown: scrollWheel(step: 1)
        case .left where cursor.isOnHeader: collapseOneLevel()
        case .right where cursor.isOnHeader: expandOneLevel()
        case .left: moveLeft()
        case .right: moveCursor(to: makeNavigator()?.findHorizontalTarget(distance: 1))
        case .pageUp: moveCursor(to: makeNavigator()?.findPageTarget(step: -1))
        case .pageDown: moveCursor(to: makeNavigator()?.findPageTarget(step: 1))
        case .home:
            moveCursor(
                to: outline.visibleSections.first.map { Cursor(section: $0, position: 0, screenRow: area.height) })
        case .end:
            moveCursor(
                to: outline.visibleSections.last.map {
                    Cursor(section: $0, position: $0.accountCount - 1, screenRow: .max)
                })
        case .character("["): moveToAdjacentSection(step: -1)
        case .character("]"): moveToAdjacentSection(step: 1)
        case .tab: cyclePresentation(through: Presentation.all)
        case .backTab: cyclePresentation(through: Presentation.all.reversed())
        default: break
        }
    }

    /// Selects the header or account at a screen point. Returns true if it was already selected.
    mutating func handleClick(x: Int, y: Int) -> Bool {
        guard area.contains(x: x, y: y), let target = makeNavigator()?.findClickTarget(x: x - area.x, y: y - area.y)
        else { return false }
        let wasAlreadySelected = target.sectionID == cursor.sectionID && target.position == cursor.position
        moveCursor(to: target)
        return wasAlreadySelected
    }

    private mutating func moveVertically(step: Int, stopsOnHeaders: Bool) {
        moveCursor(to: makeNavigator()?.findVerticalTarget(step: step, stopsOnHeaders: stopsOnHeaders))
    }

    private mutating func scrollWheel(step: Int) {
        let rowCount = selectedSection.map(appearance.presentation(of:)) == .list ? 3 : 1
        for _ in 0..<rowCount { moveVertically(step: step, stopsOnHeaders: false) }
    }

    private mutating func moveLeft() {
        guard let navigator = makeNavigator(), let sectionIndex = selectedSectionIndex else { return }
        // In a single-column outline, Left selects the section's header, as in a tree view.
        if outline.startsCollapsed && navigator.isInSingleColumn {
            moveCursor(to: navigator.makeHeaderCursor(sectionIndex: sectionIndex))
        } else {
            moveCursor(to: navigator.findHorizontalTarget(distance: -1))
        }
    }

    private mutating func moveToAdjacentSection(step: Int) {
        guard let index = selectedSectionIndex, outline.visibleSections.indices.contains(index + step) else { return }
        moveCursor(to: Cursor(section: outline.visibleSections[index + step], position: 0, screenRow: 1))
    }

    private mutating func cyclePresentation(through presentations: [Presentation]) {
        let currentPresentation = selectedSection.map(appearance.presentation(of:)) ?? appearance.presentation
        appearance.presentation = currentPresentation.map(presentations.cyclicElement(after:)) ?? presentations.first
    }

    // MARK: Expanding and collapsing

    mutating func toggleSelectedAccount() {
        guard let sectionID = cursor.sectionID, let accountID = selectedAccount?.id else { return }
        itemStates.toggleExpansion(accountID: accountID, sectionID: sectionID)
    }

    mutating func toggleSelectedSection() {
        guard let section = selectedSection else { return }
        setSelectedSectionExpansion(outline.expansion(of: section) == .expanded ? .collapsed : .expanded)
    }

    /// Shows the child teams first and the accounts second, because a parent's members include those of its children.
    private mutating func expandOneLevel() {
        guard let section = selectedSection else { return }
        switch outline.expansion(of: section) {
        case .collapsed where outline.childCount(of: section) > 0: setSelectedSectionExpansion(.childrenOnly)
        case .collapsed, .childrenOnly: setSelectedSectionExpansion(.expanded)
        case .expanded: moveVertically(step: 1, stopsOnHeaders: true)
        }
    }

    /// Reverses `expandOneLevel()`. If the section is already collapsed, the cursor moves to its parent.
    private mutating func collapseOneLevel() {
        guard let index = selectedSectionIndex else { return }
        let section = outline.visibleSections[index]
        switch outline.expansion(of: section) {
        case .expanded where outline.childCount(of: section) > 0: setSelectedSectionExpansion(.childrenOnly)
        case .expanded, .childrenOnly: setSelectedSectionExpansion(.collapsed)
        case .collapsed:
            guard let parentIndex = outline.findParentIndex(of: index) else { return }
            moveCursor(to: makeNavigator()?.makeHeaderCursor(sectionIndex: parentIndex))
        }
    }

    /// Sets the expansion, and scrolls the header up as far as necessary to show the section and its descendants.
    private mutating func setSelectedSectionExpansion(_ expansion: SectionOutline.Expansion) {
        guard let index = selectedSectionIndex else { return }
        outline.setExpansion(expansion, sectionID: outline.visibleSections[index].id)
        let page = makePage()
        let endIndex = outline.findSubtreeEndIndex(of: index)
        let layoutRows = sequence(first: LayoutRow.header(ofSection: index), next: page.layoutRow(after:))
            .prefix(area.height)
        let subtreeHeight = layoutRows.filter { $0.sectionIndex < endIndex }.reduce(0) { $0 + page.height(of: $1) }
        cursor.screenRow = min(cursor.screenRow, max(area.height - subtreeHeight, 0))
    }
}
