extension FakeServerState {
    /// Returns the role of each member of `list`, keyed by account ID. The result is empty if this type of list has no
    /// roles.
    package func roles(in list: FakeList) -> [Int: FakeRole] {
        switch list {
        case .members, .team:
            let explicitRoles = assignedRoles[list] ?? [:]
            return Dictionary(listMemberIDs(of: list).map { ($0, explicitRoles[$0] ?? .member) }, uniquingKeysWith: max)
        case .collaborators(let repositoryID): return computePermissions(on: repositoryID)
        default: return [:]
        }
    }

    package func listMemberIDs(of list: FakeList, as role: FakeRole) -> [Int] {
        let roles = roles(in: list)
        return listMemberIDs(of: list).filter { roles[$0] == role }
    }

    /// Assigns `role` to the account `id`, and adds the account to `list` if necessary. The role is cleared when the
    /// account is removed from `list`.
    package mutating func setRole(_ role: FakeRole, of id: Int, in list: FakeList) {
        addMember(id, to: list)
        assignedRoles[list, default: [:]][id] = role
    }
}
