/// The users to whom GitHub restricts a list.
package enum RequiredAccess: Hashable, Codable, Sendable {
    case collaborators, writers, members, owners

    private enum CodingKeys: String, CodingKey {
        case collaborators = "collaborators"
        case writers = "writers"
        case members = "members"
        case owners = "owners"
    }
}
