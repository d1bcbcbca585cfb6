import Model
import Query
import SearchIndex

extension QueryService {
    /// Returns whether the export of `request` would be computed from a secret team if it did not exclude them.
    package func omitsSecretTeams(_ request: SearchRequest) throws -> Bool {
        let excludedListIDs = Set(try prepareScope(for: request).excludedLists.map(\.id))
        guard !excludedListIDs.isEmpty else { return false }
        var unrestrictedRequest = request.withoutHomeSections
        unrestrictedRequest.excludesSecretTeams = false
        let unrestrictedResults = try search(unrestrictedRequest, groupLimit: 1)
        let usedLists =
            unrestrictedResults.scope.listsBySource.values.joined()
            + unrestrictedResults.searchSections.flatMap(\.lists)
        guard !usedLists.contains(where: { excludedListIDs.contains($0.id) }) else { return true }
        // A secret team can also be an account's only list, or the list that gives it a role.
        let results = try search(request.withoutHomeSections, groupLimit: 1)
        return results.sections != unrestrictedResults.sections
    }
}
