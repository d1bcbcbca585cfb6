import Model

/// Teams in depth-first order, with siblings sorted by name.
struct TeamTree {
    private(set) var rows: [(team: TrackedList, depth: Int)] = []

    /// A row's depth counts only the ancestors for which `isShown` returns true.
    init(_ teams: [TrackedList], isShown: (TrackedList) -> Bool) {
        let namedTeams = teams.map { (name: $0.source.target.lowercased(), team: $0) }
        let sortedTeams = namedTeams.sorted { $0.name < $1.name }.map(\.team)
        let teamIDs = Set(teams.compactMap(\.entity?.id))
        let children = Dictionary(grouping: sortedTeams) {
            $0.entity?.parentTeamID.flatMap { teamIDs.contains($0) ? $0 : nil }
        }
        // All teams follow the roots, because an interrupted sync can leave a cycle that no root reaches.
        var stack = ((children[nil] ?? []) + sortedTeams).reversed().map { (team: $0, depth: 0) }
        var visitedListIDs: Set<Int> = []
        while let (team, depth) = stack.popLast() {
            guard visitedListIDs.insert(team.id).inserted else { continue }
            if isShown(team) { rows.append((team, depth)) }
            let childTeams = team.entity.flatMap { children[$0.id] } ?? []
            stack += childTeams.reversed().map { ($0, depth + (isShown(team) ? 1 : 0)) }
        }
    }
}
