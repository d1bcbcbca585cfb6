import Model
import Query
import SearchIndex
import Text

extension SearchScope {
    /// Returns the lists that are the sections of `request`, or none unless it groups by source or by team.
    func findGroupedLists(of request: SearchRequest) -> [TrackedList] {
        switch request.grouping {
        case .source: lists
        case .team: findGroupedTeams(of: request.query)
        default: []
        }
    }

    /// Returns the lists that supply the `role` field and the sections of `--group-by role`. If the query has `role:`
    /// terms, these are only lists that can have those roles, because roles of different kinds are not comparable.
    func findRoleLists(of request: SearchRequest) -> [TrackedList] {
        let query = request.query
        guard !query.roleTerms.isEmpty else {
            return (request.grouping == .role ? includedOrAllLists : includedLists).filter(\.source.kind.hasRoles)
        }
        return query.roleTerms.flatMap { term in
            let roles = term.namedRoles
            return findMembershipLists(for: term, of: query).filter {
                $0.source.kind.possibleRoles.contains(where: roles.contains)
            }
        }.uniqued
    }

    /// Returns the named teams with their descendants, or else the teams of the named organizations, or else all teams.
    /// A term counts only if each of its alternatives names a team or an organization, because the matches of any other
    /// alternative can be in any team.
    private func findGroupedTeams(of query: Query) -> [TrackedList] {
        let teams = lists.filter { $0.source.kind == .team }
        let sourcesByTerm = query.terms.map(\.requiredSources).filter { sources in
            !sources.isEmpty && sources.allSatisfy { $0.kind == .team || $0.kind == .org }
        }
        guard !sourcesByTerm.isEmpty else { return teams }
        let requiredTeams = query.requiredTeams
        let sources = requiredTeams.isEmpty ? sourcesByTerm.flatMap(\.self) : requiredTeams
        let namedLists = sources.flatMap { listsBySource[$0] ?? [] }
        let organizations = namedLists.filter { $0.source.kind == .org }
        let subtreeListIDs = Self.findSubtreeListIDs(of: namedLists.filter { $0.source.kind == .team }, among: teams)
        return teams.filter { subtreeListIDs.contains($0.id) || organizations.contains(where: $0.isTeam(of:)) }
    }

    /// Returns the list IDs of `roots` and of their descendants among `teams`.
    private static func findSubtreeListIDs(of roots: [TrackedList], among teams: [TrackedList]) -> Set<Int> {
        let childrenByParentID = Dictionary(grouping: teams, by: \.entity?.parentTeamID)
        var listIDs: Set<Int> = []
        var stack = roots
        while let team = stack.popLast() {
            guard listIDs.insert(team.id).inserted, let teamID = team.entity?.id else { continue }
            stack += childrenByParentID[teamID] ?? []
        }
        return listIDs
    }
}

extension TrackedList {
    /// Compares IDs where both are known, because the lists of a renamed organization are renamed one at a time.
    fileprivate func isTeam(of organization: TrackedList) -> Bool {
        if let ownerID = entity?.ownerID, let organizationID = organization.entity?.id {
            return ownerID == organizationID
        }
        return source.owner.lowercased() == organization.source.target.lowercased()
    }
}
