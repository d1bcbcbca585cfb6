import Model
import Query
import Store

/// The reason that a query's results cannot be exported.
package enum ExportError: Error, Equatable {
    case noMatches
    case onlyBotsMatch
    case tooManyAccounts(Int, maxCount: Int)
}

/// The accounts to export to an avatar directory or an avatar wall.
package struct AvatarSelection {
    package var accountIDs: [Int]
    package var omittedBotCount: Int = 0
    package var completeness: Completeness
}

extension QueryService {
    /// Returns the matches in ID order. The oldest account therefore gets a contested file name regardless of the
    /// query's sort order, and file names are stable between runs.
    package func selectAvatars(_ request: SearchRequest, limit: Int?) throws -> AvatarSelection {
        let results = try searchForExport(request)
        return AvatarSelection(
            accountIDs: try results.collectDistinctIDs(limit: limit).sorted(),
            completeness: try results.assessCompleteness())
    }

    /// Returns the matches in display order. Bots are omitted unless the query has the term `type:bot`.
    package func selectWallAccounts(
        _ request: SearchRequest, limit: Int?, maxAccountCount: Int
    ) throws -> AvatarSelection {
        var request = request
        let lists = try reader.fetchLists()
        // An `in:` term for the only list matches the same accounts, and sorts them by contribution count.
        if lists.count == 1, lists[0].source.kind == .contributors {
            request.query.terms.append(Query.Term(.source(lists[0].source)))
        }
        let resultsWithBots = try searchForExport(request)
        let botCondition = Query.Condition.type(.bot)
        if !request.query.positiveConditions.contains(botCondition) {
            request.query.terms.append(Query.Term(botCondition, isNegated: true))
        }
        let results = try search(request.withoutHomeSections, groupLimit: SearchResults.maxBrowsedGroupCount)
        guard results.matchCount > 0 else { throw ExportError.onlyBotsMatch }
        try results.requireAccountCount(atMost: maxAccountCount, limit: limit)
        return AvatarSelection(
            accountIDs: try results.collectDistinctIDs(limit: limit),
            omittedBotCount: resultsWithBots.matchCount - results.matchCount,
            completeness: try results.assessCompleteness())
    }

    /// Visits the accounts one at a time, because all their avatars may not fit in memory.
    package func forEachViewModel(in selection: AvatarSelection, _ visit: (AccountViewModel) throws -> Void) throws {
        for id in selection.accountIDs {
            if let viewModel = try reader.findViewModel(accountID: id) { try visit(viewModel) }
        }
    }

    /// Returns false if the login of `account` now belongs to another account.
    package func isCurrentLoginHolder(_ account: Account) throws -> Bool {
        try reader.findAccountID(login: account.login) == account.id
    }

    /// Runs `request` without the home sections, which would disclose every list and the recent changes.
    func searchForExport(_ request: SearchRequest) throws -> SearchResults {
        let results = try search(request.withoutHomeSections, groupLimit: SearchResults.maxBrowsedGroupCount)
        guard results.matchCount > 0 else { throw ExportError.noMatches }
        return results
    }
}

extension SearchResults {
    func requireAccountCount(atMost maximum: Int, limit: Int?) throws {
        let count = min(matchCount, sections.reduce(0) { $0 + min($1.accountCount, limit ?? .max) })
        guard count <= maximum else { throw ExportError.tooManyAccounts(count, maxCount: maximum) }
    }

    fileprivate func collectDistinctIDs(limit: Int?) throws -> [Int] {
        var ids: [Int] = []
        try forEachID(limit: limit) { ids.append($0) }
        return ids
    }
}
