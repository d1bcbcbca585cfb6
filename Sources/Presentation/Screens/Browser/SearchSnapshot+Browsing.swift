import Model
import Query

extension SearchSnapshot {
    /// With more team or source sections than this, the sections start collapsed.
    private static let maxExpandedListCount = 8

    /// Whether there are too many lists to show them expanded. The value is false for a full-text search, because
    /// the user is then looking for accounts rather than lists.
    var prefersCollapsedSections: Bool {
        let hasFullTextTerm = search.query.terms.contains { if case .phrase = $0.condition { true } else { false } }
        return !hasFullTextTerm && sections.count { $0.source != nil } > Self.maxExpandedListCount
    }

    /// Returns the IDs of the loaded accounts that a write to the cache added or modified since `oldSnapshot`.
    /// Returns no IDs if the snapshots belong to different searches.
    func findChangedAccountIDs(since oldSnapshot: SearchSnapshot) -> [Int] {
        guard oldSnapshot.search == search, oldSnapshot.revision != revision else { return [] }
        let oldSectionsByID = Dictionary(oldSnapshot.sections.map { ($0.id, $0) }) { first, _ in first }
        return sections.flatMap { section in
            oldSectionsByID[section.id].map(section.findChangedAccountIDs(since:)) ?? []
        }
    }
}

extension ResultSection {
    fileprivate func findChangedAccountIDs(since oldSection: ResultSection) -> [Int] {
        let oldViewModelsByID = Dictionary(oldSection.viewModels.map { ($0.id, $0) }) { first, _ in first }
        let changedEntries = zip(loadedRange, viewModels).filter { position, viewModel in
            guard var oldViewModel = oldViewModelsByID[viewModel.id] else {
                // An account also enters the loaded range when that range moves. It counts as added only if the
                // section grew and its position was already loaded.
                let oldPositions = oldSection.loadedOffset...oldSection.loadedRange.upperBound
                return accountCount > oldSection.accountCount && oldPositions.contains(position)
            }
            // A new sync timestamp alone is not a change.
            oldViewModel.account.syncedAt = viewModel.account.syncedAt
            return oldViewModel != viewModel
        }
        return changedEntries.map { _, viewModel in viewModel.id }
    }
}
