/// A role on a repository that is granted directly to a team. The team's child teams inherit the role.
package struct TeamGrant: Hashable, Codable, Sendable {
    package var teamID: Int
    package var slug: String
    package var role: Role
    package var parentTeamID: Int?
    package var isSecret: Bool

    package init(teamID: Int, slug: String, role: Role, parentTeamID: Int? = nil, isSecret: Bool = false) {
        self.teamID = teamID
        self.slug = slug
        self.role = role
        self.parentTeamID = parentTeamID
        self.isSecret = isSecret
    }

    private enum CodingKeys: String, CodingKey {
        case teamID = "teamID"
        case slug = "slug"
        case role = "role"
        case parentTeamID = "parentTeamID"
        case isSecret = "isSecret"
    }
}
