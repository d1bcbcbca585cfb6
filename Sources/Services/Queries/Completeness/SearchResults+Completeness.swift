import Model
import Query
import SearchIndex
import Store
import Text

extension SearchResults {
    /// Returns the age and the gaps of the data behind the results.
    package func assessCompleteness() throws -> Completeness {
        var usage = DataUsage(time: scope.asOf.map(DataUsage.Time.instant) ?? .present)
        let allSources = try findAllSources()
        let searchedSources = findSearchedSources(among: allSources)
        usage.sources = searchedSources
        usage.profiles = .members(of: searchedSources.lists)
        usage.sources += makeSources(named: scope.listsBySource.keys.sorted { $0.name < $1.name })
        usage.sources += findGroupedSources(among: allSources, searchedLists: searchedSources.lists)
        usage.includesFormerMembers = request.query.includesFormerMembers
        if request.grouping == .language { usage.graphQLFields.append(.language) }
        if request.grouping == .role { usage.roleLists += scope.findRoleLists(of: request).map { ($0, false) } }
        for term in request.query.terms {
            for alternative in term.flattenedTerms {
                try addUsage(of: alternative, in: term, allSources: allSources, to: &usage)
            }
        }
        return try CompletenessAssessor(usage, reader: reader, at: scope.now).assess()
    }

    private func addUsage(
        of alternative: Query.Term, in term: Query.Term, allSources: DataUsage.Sources, to usage: inout DataUsage
    ) throws {
        let namedSources = request.query.findMembershipSources(for: term)
        var termSources: DataUsage.Sources { namedSources.isEmpty ? allSources : makeSources(named: namedSources) }
        switch alternative.condition {
        case .source(let source) where alternative.isNegated: usage.negatedSources += makeSources(named: [source])
        case .membershipRange(let field, let range):
            let sources = termSources.filtered { $0.kind.hasValues(for: field) }
            usage.sources += sources
            guard field == .joined else { return }
            let lists = sources.lists.filter { range.lowerBound <= $0.watchedSince?.milliseconds ?? .max }
            usage.listsWithUnknownJoins += try evaluator.findListsWithUnknownJoins(among: lists)
        case .role(let roles):
            let roleSources = termSources.filtered { $0.kind.possibleRoles.contains(where: roles.contains) }
            usage.sources += roleSources
            usage.roleLists += roleSources.lists.map { ($0, alternative.isNegated) }
            if alternative.isNegated { usage.negatedSources += roleSources }
        case .language: usage.graphQLFields.append(.language)
        case .state(.busy): usage.graphQLFields.append(.busy)
        default: break
        }
    }

    private func findAllSources() throws -> DataUsage.Sources {
        DataUsage.Sources(lists: scope.lists, patterns: try reader.fetchSubscriptions().map(\.source))
    }

    /// Returns the sources from which the matches are drawn: those that the query requires, or else all sources.
    private func findSearchedSources(among allSources: DataUsage.Sources) -> DataUsage.Sources {
        let requiredSources = request.query.terms.flatMap(\.requiredSources)
        guard requiredSources.isEmpty else { return makeSources(named: requiredSources) }
        // Every member of a team is a member of its organization, so undiscovered teams add no account.
        let organizations = Set(scope.lists.filter { $0.source.kind == .org }.map { $0.source.owner.lowercased() })
        var sources = allSources
        sources.patterns.removeAll { $0.kind == .team && organizations.contains($0.owner.lowercased()) }
        return sources
    }

    private func findGroupedSources(among allSources: DataUsage.Sources, searchedLists: [TrackedList])
        -> DataUsage.Sources
    {
        if request.grouping == .source { return allSources }
        guard request.grouping == .team else { return DataUsage.Sources() }
        // The sections claim to be all teams of these organizations, unless the query selects particular teams.
        let selectsTeams = !request.query.requiredTeams.isEmpty
        let ownedLists = groupedLists + searchedLists.filter { $0.source.kind == .org }
        let allTeamPatterns = ownedLists.map { Source(kind: .team, target: $0.source.owner + "/*") }
        return DataUsage.Sources(
            lists: groupedLists, patterns: selectsTeams ? groupedLists.compactMap(\.parentPattern) : allTeamPatterns)
    }

    private func makeSources(named sources: [Source]) -> DataUsage.Sources {
        DataUsage.Sources(
            lists: sources.flatMap { scope.listsBySource[$0] ?? [] }, patterns: sources.filter(\.isPattern))
    }
}
