import Query

/// The tree of result sections, and which of them are collapsed.
struct SectionOutline {
    /// What a section shows below its header.
    enum Expansion {
        case collapsed
        /// The section shows its child teams but not its accounts.
        case childrenOnly
        case expanded
    }

    /// The sections without a collapsed ancestor, in display order. All section indices refer to this array.
    private(set) var visibleSections: [ResultSection] = []
    /// Whether regular sections are collapsed until the user expands them.
    private(set) var startsCollapsed: Bool = false
    private var allSections: [ResultSection] = []
    private var childCountsByID: [String: Int] = [:]
    /// The expanded or collapsed state that the user chose, by section ID. It overrides the section's initial state,
    /// and persists across searches.
    private var expansionsByID: [String: Expansion] = [:]

    func expansion(of section: ResultSection) -> Expansion {
        if let expansion = expansionsByID[section.id] { return expansion }
        return startsCollapsed && section.topic.isRegular ? .collapsed : .expanded
    }

    /// Returns the number of direct child teams of `section`.
    func childCount(of section: ResultSection) -> Int { childCountsByID[section.id] ?? 0 }

    /// Returns the index of the parent of the section at `index`, or nil for a top-level section.
    func findParentIndex(of index: Int) -> Int? {
        visibleSections[..<index].lastIndex { $0.depth < visibleSections[index].depth }
    }

    /// Returns the index that follows the last visible descendant of the section at `index`.
    func findSubtreeEndIndex(of index: Int) -> Int {
        visibleSections[(index + 1)...].firstIndex { $0.depth <= visibleSections[index].depth } ?? visibleSections.count
    }

    /// Searches the loaded accounts of all sections, including hidden ones, starting with `preferredSectionID`.
    func findAccount(id: Int, preferredSectionID: String?) -> (sectionID: String, position: Int)? {
        for section in allSections.filter({ $0.id == preferredSectionID }) + allSections {
            if let index = section.viewModels.firstIndex(where: { $0.id == id }) {
                return (section.id, section.loadedOffset + index)
            }
        }
        return nil
    }

    /// Replaces the tree. `sections` must be in pre-order.
    mutating func replaceSections(_ sections: [ResultSection], startsCollapsed: Bool) {
        allSections = sections
        self.startsCollapsed = startsCollapsed
        updateVisibleSections()
    }

    mutating func setExpansion(_ expansion: Expansion, sectionID: String) {
        expansionsByID[sectionID] = expansion
        updateVisibleSections()
    }

    /// Expands the section with `id`, and makes each of its collapsed ancestors show its child teams.
    mutating func revealSection(id: String) {
        guard let index = allSections.firstIndex(where: { $0.id == id }) else { return }
        var depth = allSections[index].depth
        for ancestor in allSections[..<index].reversed() where ancestor.depth < depth {
            depth = ancestor.depth
            if expansion(of: ancestor) == .collapsed { expansionsByID[ancestor.id] = .childrenOnly }
        }
        setExpansion(.expanded, sectionID: id)
    }

    private mutating func updateVisibleSections() {
        visibleSections = []
        childCountsByID = [:]
        var ancestors: [ResultSection] = []
        for section in allSections {
            ancestors = Array(ancestors.prefix(section.depth))
            if let parent = ancestors.last { childCountsByID[parent.id, default: 0] += 1 }
            if ancestors.allSatisfy({ expansion(of: $0) != .collapsed }) { visibleSections.append(section) }
            ancestors.append(section)
        }
    }
}
