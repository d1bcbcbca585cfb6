import Model

/// The lists that supply the membership attributes of a row.
struct AttributeLists {
    private var listIDs: Set<Int>
    private var roleListIDs: Set<Int>

    /// `roleLists` supply the role, and `lists` supply the other attributes.
    init(_ lists: [TrackedList], roleLists: [TrackedList]) {
        listIDs = Set(lists.filter(\.source.kind.hasMembershipAttributes).map(\.id))
        roleListIDs = Set(roleLists.filter(\.source.kind.hasRoles).map(\.id))
    }

    var isEmpty: Bool { listIDs.isEmpty && roleListIDs.isEmpty }

    /// A copy that takes roles only from the lists that also supply the other attributes.
    var withoutUnnamedRoleLists: AttributeLists {
        var copy = self
        copy.roleListIDs.formIntersection(listIDs)
        return copy
    }

    /// Returns the highest role, the total contributions and the earliest star of one account's `memberships`.
    func aggregateAttributes(of memberships: [(listID: Int, attributes: MembershipAttributes)]) -> MembershipAttributes
    {
        let roles = memberships.filter { roleListIDs.contains($0.listID) }.compactMap(\.attributes.role)
        let attributes = memberships.filter { listIDs.contains($0.listID) }.map(\.attributes)
        let contributions = attributes.compactMap(\.contributionCount)
        return MembershipAttributes(
            role: roles.max(), contributionCount: contributions.isEmpty ? nil : contributions.reduce(0, &+),
            starredAt: attributes.compactMap(\.starredAt).min())
    }
}

extension Source.Kind {
    var hasRoles: Bool { !possibleRoles.isEmpty }

    fileprivate var hasMembershipAttributes: Bool { hasRoles || self == .contributors || self == .stargazers }
}
