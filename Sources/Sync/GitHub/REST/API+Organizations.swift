import HTTP
import Model

extension API {
    /// Returns the token's level of visibility into `organization`. The result is cached for the lifetime of this
    /// client.
    package func fetchVisibility(of organization: String) async throws -> OrganizationVisibility {
        struct Membership: Decodable {
            let state: String
            let role: String?
        }
        guard credential != nil else { return .nonMember }
        if let visibility = visibilityByOrganization[organization] { return visibility }
        var visibility = OrganizationVisibility.nonMember
        do {
            visibility = try await send(Call(url: endpoint.makeURL("user/memberships/orgs/" + organization))) {
                response, _ in
                let membership: Membership = try response.decode()
                guard membership.state == "active" else { return .nonMember }
                switch membership.role {
                case "admin": return .owner
                case "member", nil: return .member
                // A billing manager has an active membership, but sees only what a non-member sees.
                default: return .nonMember
                }
            }
        } catch let failure as RequestFailure where failure.isAccessDenied {
            // A GitHub App has no membership. The permission that lets it list teams also exposes private members.
            if failure.statusCode == 403, try await canListTeams(of: organization) {
                visibility = credential?.isInstallationToken == true ? .owner : .member
            }
        }
        visibilityByOrganization[organization] = visibility
        return visibility
    }

    /// Returns the token's level of visibility into the organization that owns `source`. A repository of a personal
    /// account has no organization, so all of its collaborators are visible.
    package func fetchOwnerVisibility(of source: Source) async throws -> OrganizationVisibility {
        let visibility = try await fetchVisibility(of: source.owner)
        guard visibility == .nonMember, source.kind.traits.targetKind == .repository,
            case .found(let owner) = try await fetchProfile(login: source.owner)
        else { return visibility }
        return owner.identity.isOrganization ? .nonMember : .owner
    }

    /// Fetches the teams of an organization if `kind` is `.team`, and otherwise the public, non-fork repositories of an
    /// account.
    package func fetchOwnedEntities(
        _ kind: SourceTraits.TargetKind, ownedBy owner: SourceEntity, cachedPages: [CachedPage<OwnedEntity>]
    ) async throws -> [CachedPage<OwnedEntity>] {
        guard kind == .team else {
            return try await withEntityPath(owner, as: .account) { prefix in
                try await fetchAllPages(prefix + "repos", cachedPages: cachedPages) { (row: RepositoryRow) in
                    row.fork || row.private == true ? nil : OwnedEntity(id: row.id, slug: row.name)
                }
            }
        }
        return try await withEntityPath(owner, as: .organization) { prefix in
            try await fetchAllPages(prefix + "teams", cachedPages: cachedPages) { (row: TeamRow) in row.team }
        }
    }

    /// Fetches the IDs of the members of `list` that match the `role` query parameter.
    package func fetchMemberIDs(of list: TrackedList, role: String, cachedPages: [CachedPage<Int>]) async throws
        -> [CachedPage<Int>]
    {
        struct Row: Decodable { let id: Int }
        let traits = list.source.kind.traits
        return try await withEntityPath(list.entity, as: traits.targetKind) { prefix in
            try await fetchAllPages(prefix + traits.listPath, [("role", role)], cachedPages: cachedPages) {
                (row: Row) in
                row.id
            }
        }
    }

    /// Fetches the teams that have direct access to `repository`.
    package func fetchTeamGrants(on repository: SourceEntity?, cachedPages: [CachedPage<TeamGrant>]) async throws
        -> [CachedPage<TeamGrant>]
    {
        try await withEntityPath(repository, as: .repository) { prefix in
            try await fetchAllPages(prefix + "teams", cachedPages: cachedPages) { (row: TeamRow) in row.grant }
        }
    }

    private func canListTeams(of organization: String) async throws -> Bool {
        do {
            let url = endpoint.makeURL("orgs/\(organization)/teams", [("per_page", "1")])
            return try await send(Call(url: url)) { response, _ in
                _ = try response.decode([TeamRow].self)
                return true
            }
        } catch let failure as RequestFailure where failure.isAccessDenied {
            return false
        }
    }
}

private struct RepositoryRow: Decodable {
    let id: Int
    let name: String
    let fork: Bool
    let `private`: Bool?
}

private struct TeamRow: Decodable {
    private enum CodingKeys: String, CodingKey {
        case id, slug, privacy, parent, permission, permissions
        case nodeID = "node_id"
    }

    struct Parent: Decodable {
        let id: Int
    }

    let id: Int
    let slug: String
    let nodeID: String?
    let privacy: String?
    let parent: Parent?
    let permission: String?
    let permissions: [String: Bool]?

    var team: OwnedEntity {
        OwnedEntity(id: id, slug: slug, nodeID: nodeID, parentTeamID: parent?.id, isSecret: privacy == "secret")
    }

    /// A custom role that comes without its permissions is treated as `.write`, so that a team is never wrongly
    /// reported as lacking access.
    var grant: TeamGrant {
        let role = Role(permissions: permissions ?? [permission ?? "": true]) ?? .write
        return TeamGrant(teamID: id, slug: slug, role: role, parentTeamID: parent?.id, isSecret: team.isSecret)
    }
}
