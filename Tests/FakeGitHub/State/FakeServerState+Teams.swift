/// A team in the organization `acme`.
package struct FakeTeam: Equatable, Sendable {
    package let id: Int
    package internal(set) var slug: String
    package internal(set) var parentID: Int?
    package internal(set) var isSecret: Bool = false

    /// If false, a request for the members gets a 404 response.
    package internal(set) var servesMembers: Bool = true

    package var nodeID: String { NodeID.encode(self) }

    /// Whether the team belongs to the enterprise. Such a team is not of the type `Team` in GraphQL.
    var isEnterpriseTeam: Bool { slug.hasPrefix("ent:") }
}

extension FakeServerState {
    package func findTeam(_ slug: String) -> FakeTeam? { teams.first { $0.slug == slug } }

    package func findTeam(id: Int) -> FakeTeam? { teams.first { $0.id == id } }

    /// Creates a team and returns its ID. IDs are never reused.
    @discardableResult
    package mutating func createTeam(
        _ slug: String, parent: String? = nil, isSecret: Bool = false, members: [Int] = []
    ) -> Int {
        let id = allocateTeamOrRepositoryID()
        teams.append(FakeTeam(id: id, slug: slug, parentID: parent.flatMap(findTeam)?.id, isSecret: isSecret))
        setMembers(of: .team(slug), to: members)
        return id
    }

    /// Renames a team. Later requests for the old slug return 404.
    package mutating func renameTeam(_ slug: String, to newSlug: String) {
        updateTeam(slug) { $0.slug = newSlug }
        moveList(.team(slug), to: .team(newSlug))
    }

    /// Deletes the team `slug` and all its descendants, as GitHub does.
    package mutating func deleteTeam(_ slug: String) {
        for deletedTeam in findSubtree(of: slug) {
            teams.removeAll { $0.id == deletedTeam.id }
            moveList(.team(deletedTeam.slug), to: nil)
        }
    }

    /// Sets the parent of the team `slug`. The call has no effect if the team would become its own ancestor.
    package mutating func moveTeam(_ slug: String, under parent: String?) {
        guard !findSubtree(of: slug).contains(where: { $0.slug == parent }) else { return }
        let parentID = parent.flatMap(findTeam)?.id
        updateTeam(slug) { $0.parentID = parentID }
    }

    package mutating func setSecret(_ isSecret: Bool, team slug: String) { updateTeam(slug) { $0.isSecret = isSecret } }

    package mutating func setServesMembers(_ servesMembers: Bool, team slug: String) {
        updateTeam(slug) { $0.servesMembers = servesMembers }
    }

    /// Removes the account `id` from the organization, all teams and all repositories.
    package mutating func offboardAccount(_ id: Int) {
        let teamAndRepositoryLists =
            teams.map { FakeList.team($0.slug) } + repositories.map { .collaborators(on: $0.id) }
        for list in [.members, .publicMembers] + teamAndRepositoryLists { removeMember(id, from: list) }
    }

    /// Returns the team `slug` and all its descendants.
    func findSubtree(of slug: String) -> [FakeTeam] {
        guard let rootTeam = findTeam(slug) else { return [] }
        return [rootTeam] + teams.filter { $0.parentID == rootTeam.id }.flatMap { findSubtree(of: $0.slug) }
    }

    private mutating func updateTeam(_ slug: String, _ update: (inout FakeTeam) -> Void) {
        if let index = teams.firstIndex(where: { $0.slug == slug }) { update(&teams[index]) }
    }
}
