import Model
import Query
import SearchIndex
import Store
import Text

/// Divides the matches into sections, some of which may be empty.
struct SectionBuilder {
    /// With at most this many accounts, the home screen's highlights would only repeat its lists.
    private static let maxAccountCountWithoutHighlights = 24

    let evaluator: QueryEvaluator
    let scope: SearchScope
    let reader: Reader

    func makeSections(for request: SearchRequest, groupLimit: Int) throws -> [SearchSection] {
        switch request.grouping {
        case nil where request.showsHomeSections:
            try makeHighlightSections() + makeSourceSections(mergingPatterns: true)
        case nil, .ungrouped: [SearchSection("all", .matches(queryText: request.query.text), evaluator.allMatches)]
        case .source: try makeSourceSections(mergingPatterns: false)
        case .team: try makeTeamSections(for: request)
        case .role: try makeRoleSections(in: scope.findRoleLists(of: request))
        case .language: try makeFacetSections(by: .language, grouping: .language, limit: groupLimit)
        case .company: try makeFacetSections(by: .company, grouping: .company, limit: groupLimit)
        case .location: try makeFacetSections(by: .location, grouping: .location, limit: groupLimit)
        case .created: try makeFacetSections(by: .year, grouping: .created, limit: groupLimit)
        case .letter: try makeFacetSections(by: .letter, grouping: .letter, limit: groupLimit)
        case .type: try makeFacetSections(by: .type, grouping: .type, limit: groupLimit)
        }
    }

    private func makeHighlightSections() throws -> [SearchSection] {
        let allMatches = evaluator.allMatches
        guard allMatches.count > Self.maxAccountCountWithoutHighlights else { return [] }
        var mostFollowed = SearchSection("top", .mostFollowed, allMatches)
        mostFollowed.fixedOrder = .field(.followers)
        guard scope.asOf == nil else { return [mostFollowed] }
        let ids = try reader.fetchRecentlyChangedAccountIDs()
        var recentlyChanged = SearchSection("recent", .recentlyChanged, try evaluator.selectAccounts(withIDs: ids))
        recentlyChanged.fixedOrder = .explicit(ids)
        return [mostFollowed, recentlyChanged]
    }

    /// Returns one section for each list, and a last one for all `user:` sources. With `mergingPatterns`, a pattern's
    /// lists share a section, and only those that are also tracked by name keep their own.
    private func makeSourceSections(mergingPatterns: Bool) throws -> [SearchSection] {
        var listGroups: [(id: String, source: Source?, lists: [TrackedList])] = []
        for list in scope.lists where list.source.kind != .user {
            let pattern = mergingPatterns ? list.parentPattern.flatMap { $0.isPattern ? $0 : nil } : nil
            if pattern == nil || list.origin != nil { listGroups.append(("source:\(list.id)", list.source, [list])) }
            if let pattern, !listGroups.contains(where: { $0.source == pattern }) {
                listGroups.append(
                    ("source:" + pattern.name, pattern, scope.lists.filter { $0.parentPattern == pattern }))
            }
        }
        listGroups.append(("source:users", nil, scope.lists.filter { $0.source.kind == .user }))
        let selections = try evaluator.selectMembers(ofEach: listGroups.map(\.lists), for: .source)
        return zip(listGroups, selections).map { listGroup, selection in
            var section = SearchSection(
                listGroup.id, listGroup.source.map { .source($0) } ?? .trackedAccounts, selection)
            section.lists = listGroup.lists
            return section
        }
    }

    private func makeTeamSections(for request: SearchRequest) throws -> [SearchSection] {
        let teams = scope.findGroupedLists(of: request)
        let selections = Dictionary(
            zip(teams.map(\.id), try evaluator.selectMembers(ofEach: teams.map { [$0] }, for: .team)),
            uniquingKeysWith: { $1 })
        let tree = TeamTree(teams) { request.includesEmptyTeams || selections[$0.id]?.count ?? 0 > 0 }
        let sections = tree.rows.compactMap { team, depth in
            selections[team.id].map { selection in
                var section = SearchSection("source:\(team.id)", .team(team.source), selection)
                section.heading.depth = depth
                section.lists = [team]
                return section
            }
        }
        return sections + [SearchSection("none", .noValue(of: .team), try evaluator.selectNonMembers(of: teams))]
    }

    private func makeRoleSections(in lists: [TrackedList]) throws -> [SearchSection] {
        let (groups, accountsWithoutRole) = try evaluator.groupMatchesByRole(in: lists)
        let sections = groups.map { SearchSection("key:" + $0.role.rawValue, .value($0.role.rawValue), $0.selection) }
        return sections + [SearchSection("none", .noValue(of: .role), accountsWithoutRole)]
    }

    /// Returns the largest groups, one section for the remaining groups, and one for accounts without a value.
    private func makeFacetSections(by facet: Facet, grouping: Grouping, limit: Int) throws -> [SearchSection] {
        let facetGroups = try evaluator.groupMatches(by: facet, limit: limit)
        let otherValuesTopic = ResultSection.Topic.otherValues(of: grouping, groupCount: facetGroups.omittedGroupCount)
        return facetGroups.groups.map { SearchSection("key:" + $0.key, .value($0.value), $0.selection) } + [
            SearchSection("others", otherValuesTopic, facetGroups.omittedAccounts),
            SearchSection("none", .noValue(of: grouping), facetGroups.accountsWithoutValue),
        ]
    }
}
