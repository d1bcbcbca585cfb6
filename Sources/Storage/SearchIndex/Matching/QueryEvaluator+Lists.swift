import Model
import Query

extension QueryEvaluator {
    /// Returns the matching members of each group of lists, computed in one pass over all the lists. Roles and
    /// membership ranges are tested in the group's own lists, as `SectionFilter` specifies for `grouping`.
    package func selectMembers(ofEach groups: [[TrackedList]], for grouping: Grouping) throws -> [AccountSelection] {
        let index = index
        let accounts = sectionCandidates
        let filter = try SectionFilter(for: grouping, lists: Array(groups.joined()), evaluator: self)
        let containsAllAccounts = groups.map {
            filter.isEmpty && $0.contains(where: membershipReader.containsAllListedAccounts)
        }
        let listsToRead = zip(groups, containsAllAccounts).flatMap { $1 ? [] : $0 }
        var positionsByList = PositionsByList()
        try membershipReader.forEachMember(of: listsToRead) {
            guard accounts.contains($1), filter.isEmpty || filter.accepts(MembershipKey(listID: $0, position: $1))
            else { return }
            positionsByList.append($1, to: $0)
        }

        return zip(groups, containsAllAccounts).map { lists, containsAllAccounts in
            guard !containsAllAccounts else { return allMatches }
            let positionArrays = lists.map { positionsByList[$0.id] }
            let makeBitset = {
                var members = index.emptySet
                for positions in positionArrays { for position in positions { members.insert(Int(position)) } }
                return members
            }
            // Lists can overlap, so the array length is the member count only for a single list.
            return positionArrays.count == 1
                ? AccountSelection(count: positionArrays[0].count, makeBitset) : AccountSelection(makeBitset())
        }
    }

    package func selectNonMembers(of lists: [TrackedList]) throws -> AccountSelection {
        AccountSelection(matchingAccounts.subtracting(try membershipReader.findMembers(of: lists)))
    }

    /// Returns the matches by their highest role in `lists`, in descending order, and the matches without a role.
    package func groupMatchesByRole(
        in lists: [TrackedList]
    ) throws -> (groups: [(role: Role, selection: AccountSelection)], accountsWithoutRole: AccountSelection) {
        var remainingAccounts = matchingAccounts
        var groups: [(role: Role, selection: AccountSelection)] = []
        for role in Role.allCases.sorted(by: >) {
            let listsWithRole = lists.filter { $0.source.kind.possibleRoles.contains(role) }
            let members = try membershipReader.findMembers(of: listsWithRole, as: [role])
            groups.append((role, AccountSelection(remainingAccounts.intersection(members))))
            remainingAccounts = remainingAccounts.subtracting(members)
        }
        return (groups, AccountSelection(remainingAccounts))
    }

    /// Returns the `lists` in which the join time of an account that could match is unknown.
    package func findListsWithUnknownJoins(among lists: [TrackedList]) throws -> [TrackedList] {
        guard !lists.isEmpty else { return [] }
        var listIDs: Set<Int> = []
        try membershipReader.forEachJoinTime(in: lists) { key, milliseconds in
            if milliseconds == nil, sectionCandidates.contains(key.position) { listIDs.insert(key.listID) }
        }
        return lists.filter { listIDs.contains($0.id) }
    }

    package func countDistinctAccounts(in selections: [AccountSelection]) throws -> Int {
        try selections.reduce(index.emptySet) { $0.union(try $1.loadAccounts()) }.count
    }

    /// Returns the accounts with `ids`, whether or not they match the query.
    package func selectAccounts(withIDs ids: [Int]) throws -> AccountSelection {
        AccountSelection(try findAccounts(withIDs: ids))
    }

    func findAccounts(withIDs ids: [Int]) throws -> AccountBitset {
        var accounts = index.emptySet
        for position in try index.findPositions(of: ids) { accounts.insert(position) }
        return accounts
    }

    package func contains(_ id: Int, in selection: AccountSelection) throws -> Bool {
        try index.findPositions(of: [id]).contains(where: selection.loadAccounts().contains)
    }
}

/// Document positions grouped by list. Postings arrive in long runs for one list, so the last lookup is cached.
private struct PositionsByList {
    private var indexByListID: [Int: Int] = [:]
    private var positionArrays: [[Int32]] = []
    private var lastLookup: (listID: Int, arrayIndex: Int)?

    subscript(listID: Int) -> [Int32] { indexByListID[listID].map { positionArrays[$0] } ?? [] }

    mutating func append(_ position: Int, to listID: Int) {
        if lastLookup?.listID != listID {
            if indexByListID[listID] == nil {
                indexByListID[listID] = positionArrays.count
                positionArrays.append([])
            }
            lastLookup = indexByListID[listID].map { (listID, $0) }
        }
        if let lastLookup { positionArrays[lastLookup.arrayIndex].append(Int32(position)) }
    }
}
