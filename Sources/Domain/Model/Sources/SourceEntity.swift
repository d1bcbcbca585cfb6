/// The account, organization, team or repository that a source refers to, with its stable ID and current name.
package struct SourceEntity: Hashable, Sendable {
    package var id: Int
    /// The ID of the organization, if the entity is a team.
    package var ownerID: Int?
    package var parentTeamID: Int?
    package var isSecret: Bool = false
    package var name: String
    /// The list's member count as reported by GitHub, or nil if GitHub reports none.
    package var reportedMemberCount: Int?
    package var etag: String?

    package init(id: Int, ownerID: Int? = nil, name: String, reportedMemberCount: Int? = nil, etag: String? = nil) {
        self.id = id
        self.ownerID = ownerID
        self.name = name
        self.reportedMemberCount = reportedMemberCount
        self.etag = etag
    }
}
