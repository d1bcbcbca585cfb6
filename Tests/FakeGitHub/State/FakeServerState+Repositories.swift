/// A repository with REST endpoints and account lists, unlike `FakeProfileRepository`.
package struct HostedRepository: Equatable, Sendable {
    package let id: Int
    package let ownerID: Int
    package internal(set) var name: String
    package var isFork: Bool = false
    package var isPrivate: Bool = false
    /// If true, a request for the contributors returns 403.
    package var isTooLarge: Bool = false
    /// The granted permissions, keyed by team ID. A child team inherits the permission of its parent.
    var teamGrants: [Int: FakeRole] = [:]
    /// The lowercase names that the repository had before it was renamed.
    var formerNames: Set<String> = []
}

extension FakeServerState {
    package func findRepository(id: Int) -> HostedRepository? { repositories.first { $0.id == id } }

    package func findRepository(_ name: String, of ownerID: Int = organizationID) -> HostedRepository? {
        repositories.first { $0.ownerID == ownerID && $0.name.lowercased() == name.lowercased() }
    }

    /// Creates a repository and returns its ID. IDs are never reused.
    @discardableResult
    package mutating func createRepository(
        _ name: String, of ownerID: Int = organizationID, _ configure: (inout HostedRepository) -> Void = { _ in }
    ) -> Int {
        let id = allocateTeamOrRepositoryID()
        repositories.append(HostedRepository(id: id, ownerID: ownerID, name: name))
        updateRepository(id, configure)
        return id
    }

    package mutating func updateRepository(_ id: Int, _ update: (inout HostedRepository) -> Void) {
        if let index = repositories.firstIndex(where: { $0.id == id }) { update(&repositories[index]) }
    }

    /// Renames a repository. Later requests for the old name get a 301 redirect.
    package mutating func renameRepository(_ id: Int = repositoryID, to name: String) {
        updateRepository(id) {
            $0.formerNames.insert($0.name.lowercased())
            $0.name = name
        }
    }

    package mutating func deleteRepository(_ id: Int) { repositories.removeAll { $0.id == id } }

    /// Sets the permission of the team `slug` on a repository. A nil `role` revokes the permission.
    package mutating func grantPermission(_ role: FakeRole?, toTeam slug: String, on repositoryID: Int = repositoryID) {
        guard let team = findTeam(slug) else { return }
        updateRepository(repositoryID) { $0.teamGrants[team.id] = role }
    }

    /// Sets the direct permission of the account `id` on a repository. A nil `role` revokes the direct permission and
    /// does not affect access through teams.
    package mutating func grantPermission(_ role: FakeRole?, to id: Int, on repositoryID: Int = repositoryID) {
        guard let role else { return removeMember(id, from: .collaborators(on: repositoryID)) }
        setRole(role, of: id, in: .collaborators(on: repositoryID))
    }

    /// Returns the highest permission of each account that has access to the repository, keyed by account ID.
    func computePermissions(on repositoryID: Int) -> [Int: FakeRole] {
        guard let repository = findRepository(id: repositoryID) else { return [:] }
        let list = FakeList.collaborators(on: repositoryID)
        let adminIDs =
            repository.ownerID == Self.organizationID ? listMemberIDs(of: .members, as: .owner) : [repository.ownerID]
        var grants = adminIDs.map { ($0, FakeRole.admin) }
        grants += listDirectMemberIDs(of: list).map { ($0, assignedRoles[list]?[$0] ?? .write) }
        for team in teams {
            guard let role = repository.teamGrants[team.id] else { continue }
            grants += listMemberIDs(of: .team(team.slug)).map { ($0, role) }
        }
        return Dictionary(grants, uniquingKeysWith: max)
    }

    var outsideCollaboratorIDs: [Int] {
        let organizationRepositories = repositories.filter { $0.ownerID == Self.organizationID }
        let collaboratorIDs = organizationRepositories.flatMap { listDirectMemberIDs(of: .collaborators(on: $0.id)) }
        return Set(collaboratorIDs).subtracting(listMemberIDs(of: .members)).sorted()
    }
}
