import Model
import Query
import SearchIndex
import Store
import Text

/// A search that requires exactly one match found none or several.
package struct NoSingleMatchError: Error {
    package let query: Query
    package let matchCount: Int
    /// The best matches or, if there are none, the best fuzzy matches.
    package let candidates: [Account]
}

extension QueryService {
    /// Runs `request`. When grouping by a profile field, all but the `groupLimit` largest groups share one section.
    package func search(_ request: SearchRequest, groupLimit: Int) throws -> SearchResults {
        let scope = try prepareScope(for: request)
        let evaluator = try QueryEvaluator(request.query, in: scope, searchIndex: reader.searchIndex)
        return try SearchResults(request, evaluator: evaluator, scope: scope, reader: reader, groupLimit: groupLimit)
    }

    /// Returns the only match, or the match whose login equals the query. Throws `NoSingleMatchError` otherwise.
    package func searchForSingleMatch(_ request: SearchRequest) throws -> SearchResults {
        var request = request.withoutHomeSections
        request.includesFuzzyMatches = false
        let scope = try prepareScope(for: request)
        var evaluator = try QueryEvaluator(request.query, in: scope, searchIndex: reader.searchIndex)
        evaluator.narrowToExactLogin()
        let results = try SearchResults(request, evaluator: evaluator, scope: scope, reader: reader, groupLimit: 1)
        guard results.matchCount != 1 else { return results }
        let limit = SearchResults.maxFuzzyMatchCount
        let bestIDs = try evaluator.makeRanking(of: evaluator.allMatches, in: .field(.followers), byRelevance: true)
            .readIDs(in: 0..<limit)
        throw NoSingleMatchError(
            query: request.query, matchCount: results.matchCount,
            candidates: try bestIDs.isEmpty
                ? results.findFuzzyMatches(limit: limit) : reader.fetchAccounts(ids: bestIDs))
    }

    /// Returns the accounts whose login or name starts with `text`, followed by fuzzy matches. `text` is not parsed as
    /// a query. In each group, the members of lists with `hasCompletionPriority` come first.
    package func findCompletions(for text: String, limit: Int) throws -> [Account] {
        let tokens = text.prefix(Query.maxByteCount).split(whereSeparator: \.isWhitespace).prefix(Query.maxTermCount)
        let terms = tokens.compactMap { Query.Phrase(String($0)) }.map { Query.Term(.phrase($0)) }
        guard limit > 0, !terms.isEmpty || tokens.isEmpty else { return [] }
        try reader.enlargePageCache()
        let lists = try reader.fetchLists()
        let evaluator = try QueryEvaluator(
            Query(terms: terms), in: SearchScope(now: now, lists: lists), isForCompletion: true,
            searchIndex: reader.searchIndex)
        func findBestIDs(_ selection: AccountSelection, _ count: Int) throws -> [Int] {
            let prioritized = try evaluator.prioritizeMembers(
                of: lists.filter(\.source.kind.hasCompletionPriority), in: selection)
            return try evaluator.makeRanking(of: prioritized, in: .field(.followers), byRelevance: true)
                .readIDs(in: 0..<count)
        }
        var ids = try findBestIDs(evaluator.allMatches, limit)
        if ids.count < min(limit, SearchResults.maxFuzzyMatchCount) {
            ids += try findBestIDs(
                evaluator.findFuzzyMatches(), min(limit - ids.count, SearchResults.maxFuzzyMatchCount))
        }
        return try reader.fetchAccounts(ids: ids)
    }

    /// Resolves the sources and logins of `request`, and excludes the secret teams that it must not disclose.
    func prepareScope(for request: SearchRequest) throws -> SearchScope {
        // Each row of a past result reads the account's intervals, which are scattered over their table.
        if request.asOf != nil { try reader.enlargePageCache() }
        var scope = try resolveScope(of: request)
        for login in request.query.namedLogins {
            // An unknown login matches no account, but an unknown `@me` is an error, because that account may be cached.
            scope.accountIDsByLogin[login] =
                try login == Source.currentUserTarget ? resolveAccount(login: login).id : findAccountID(login: login)
        }
        if request.excludesSecretTeams {
            let namedListIDs = Set(scope.listsBySource.filter { !$0.key.isPattern }.values.joined().map(\.id))
            let lists = try reader.fetchLists(includingRetired: true)
            // A team that the token no longer sees may have become secret.
            let hiddenListIDs = try reader.fetchIDsOfListsHiddenSinceLastSync()
            let secretTeams = lists.filter {
                $0.isSecretOrHiddenTeam || $0.source.kind == .team && hiddenListIDs.contains($0.id)
            }
            scope.excludeLists(secretTeams.filter { !namedListIDs.contains($0.id) })
        }
        return scope
    }
}

extension TrackedList {
    /// Whether the list is a secret team, or an active team that the last sync could not see.
    fileprivate var isSecretOrHiddenTeam: Bool {
        guard source.kind == .team, let entity else { return false }
        return entity.isSecret || retiredAt == nil && visibleTeam == nil
    }
}

extension Source.Kind {
    /// Whether the user works with or has chosen the members of such a list, unlike followers or search results.
    fileprivate var hasCompletionPriority: Bool {
        switch self {
        case .org, .team, .collaborators, .outside, .contributors, .following, .user: true
        case .followers, .stargazers, .users, .search: false
        }
    }
}
