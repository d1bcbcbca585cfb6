/// A team or a repository in the listing of its owner's teams or repositories.
package struct OwnedEntity: Hashable, Codable, Sendable {
    package var id: Int
    package var slug: String
    /// The GraphQL node ID of a team.
    package var nodeID: String?
    package var parentTeamID: Int?
    package var isSecret: Bool

    package init(id: Int, slug: String, nodeID: String? = nil, parentTeamID: Int? = nil, isSecret: Bool = false) {
        self.id = id
        self.slug = slug
        self.nodeID = nodeID
        self.parentTeamID = parentTeamID
        self.isSecret = isSecret
    }

    package func makeEntity(ownedBy owner: SourceEntity) -> SourceEntity {
        var entity = SourceEntity(id: id, ownerID: owner.id, name: "\(owner.name)/\(slug)")
        entity.parentTeamID = parentTeamID
        entity.isSecret = isSecret
        return entity
    }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case slug = "slug"
        case nodeID = "nodeID"
        case parentTeamID = "parentTeamID"
        case isSecret = "isSecret"
    }
}
