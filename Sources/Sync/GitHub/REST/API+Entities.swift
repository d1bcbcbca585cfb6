import HTTP
import Model

extension API {
    /// Fetches the account, organization, team or repository that `source` refers to.
    /// The lookup is by name if `cachedEntity` is nil and by ID otherwise, so a reused name never changes the entity.
    package func fetchEntity(of source: Source, cachedEntity: SourceEntity?) async throws -> SourceEntity {
        let traits = source.kind.traits
        guard let cachedEntity else {
            return try await fetchEntity(
                at: traits.targetKind.path(named: source.target), of: source, cachedEntity: nil)
        }
        return try await withEntityPath(cachedEntity, as: traits.targetKind) { prefix in
            try await fetchEntity(at: String(prefix.dropLast()), of: source, cachedEntity: cachedEntity)
        }
    }

    /// Calls `request` with the API path of `entity`, including a trailing slash, or with "" if `entity` is nil.
    /// The ID-based path is tried first because it survives a rename, but it is mostly undocumented. After a 404, the
    /// name-based path is used, provided that the name still resolves to the same ID.
    func withEntityPath<Result>(
        _ entity: SourceEntity?, as kind: SourceTraits.TargetKind, _ request: (_ prefix: String) async throws -> Result
    ) async throws -> Result {
        guard let entity else { return try await request("") }
        do {
            return try await request(kind.path(of: entity) + "/")
        } catch let failure as RequestFailure where failure.statusCode == 404 {
            let path = kind.path(named: entity.name)
            if confirmedIDsByPath[path] != entity.id {
                confirmedIDsByPath[path] = try await send(Call(url: endpoint.makeURL(path), etag: entity.etag)) {
                    response, _ in
                    response.statusCode == 304 ? entity.id : try response.decode(EntityBody.self).id
                }
            }
            guard confirmedIDsByPath[path] == entity.id else { throw failure }
            return try await request(path + "/")
        }
    }

    private func fetchEntity(at path: String, of source: Source, cachedEntity: SourceEntity?) async throws
        -> SourceEntity
    {
        try await send(Call(url: endpoint.makeURL(path), etag: cachedEntity?.etag)) { response, _ in
            if response.statusCode == 304, let cachedEntity { return cachedEntity }
            let body: EntityBody = try response.decode()
            let teamName = body.slug.map { "\(body.organization?.login ?? source.owner)/\($0)" }
            guard let name = teamName ?? body.fullName ?? body.login, body.id == cachedEntity?.id ?? body.id else {
                throw RetryReason.transientFailure(.mismatchedResponse)
            }
            var entity = SourceEntity(id: body.id, name: name, etag: response.etag)
            entity.reportedMemberCount = source.kind.traits.memberCountKey.flatMap { body.countsByKey[$0] }
            guard teamName != nil else { return entity }
            entity.ownerID = body.organization?.id ?? cachedEntity?.ownerID
            entity.parentTeamID = body.parentID
            entity.isSecret = body.privacy == "secret"
            return entity
        }
    }
}

extension SourceTraits.TargetKind {
    func path(named name: String) -> String {
        switch self {
        case .account: name == Source.currentUserTarget ? "user" : "users/" + name
        case .organization: "orgs/" + name
        case .team: "orgs/" + name.split(separator: "/").joined(separator: "/teams/")
        case .repository: "repos/" + name
        case .count, .query: ""
        }
    }

    fileprivate func path(of entity: SourceEntity) -> String {
        switch self {
        case .account: "user/\(entity.id)"
        case .organization: "organizations/\(entity.id)"
        case .team: "organizations/\(entity.ownerID ?? 0)/team/\(entity.id)"
        case .repository: "repositories/\(entity.id)"
        case .count, .query: ""
        }
    }
}

/// The REST response body for an account, organization, team or repository.
private struct EntityBody: Decodable {
    struct Reference: Decodable {
        let id: Int
        let login: String?
    }

    private static let countKeys = Source.Kind.allCases.compactMap(\.traits.memberCountKey)

    let id: Int
    let login: String?
    let slug: String?
    let fullName: String?
    let privacy: String?
    let organization: Reference?
    let parentID: Int?
    private(set) var countsByKey: [String: Int] = [:]

    init(from decoder: any Decoder) throws {
        let body = try decoder.container(keyedBy: JSONKey.self)
        id = try body.decode(Int.self, forKey: "id")
        login = try body.decodeIfPresent(String.self, forKey: "login")
        slug = try body.decodeIfPresent(String.self, forKey: "slug")
        fullName = try body.decodeIfPresent(String.self, forKey: "full_name")
        privacy = try body.decodeIfPresent(String.self, forKey: "privacy")
        organization = try body.decodeIfPresent(Reference.self, forKey: "organization")
        parentID = try body.decodeIfPresent(Reference.self, forKey: "parent")?.id
        for key in Self.countKeys { countsByKey[key] = try body.decodeIfPresent(Int.self, forKey: JSONKey(key)) }
    }
}
