import Model
import Query
import Store
import Text

extension QueryService {
    /// Calls `visit` for up to `limit` matching changes, without holding them all in memory.
    package func forEachChange(matching filter: HistoryFilter, limit: Int?, _ visit: (Change) throws -> Void) throws {
        try reader.forEachChange(filter, limit: limit, visit)
    }

    /// Returns up to `limit` groups of matching changes.
    package func loadHistory(_ filter: HistoryFilter, limit: Int) throws -> HistoryResult {
        let changeGroups = try reader.fetchChangeGroups(filter, limit: limit)
        var viewModelsByID: [Int: AccountViewModel] = [:]
        for id in Set(changeGroups.map(\.latestChange.accountID)) {
            viewModelsByID[id] = try reader.findViewModel(accountID: id)
        }
        let shownCount = changeGroups.reduce(0) { $0 + $1.changes.count }
        return HistoryResult(
            changeGroups.compactMap { changeGroup in
                viewModelsByID[changeGroup.latestChange.accountID].map { HistoryResult.Entry(changeGroup, of: $0) }
            },
            omittedChangeCount: changeGroups.count < limit ? 0 : try reader.countChanges(filter) - shownCount)
    }

    /// Returns the number of `gone` changes that `filter` excludes, or 0 unless it selects `left` without `gone`.
    package func countExcludedGoneChanges(_ filter: HistoryFilter) throws -> Int {
        guard filter.kinds.contains(.left), !filter.kinds.contains(.gone) else { return 0 }
        var goneFilter = filter
        goneFilter.kinds = [.gone]
        return try reader.countChanges(goneFilter)
    }
}
