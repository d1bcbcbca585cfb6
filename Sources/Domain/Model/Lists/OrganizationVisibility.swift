/// How much of an organization a token can access. The raw values are stored in the cache.
package enum OrganizationVisibility: Int, Comparable, Sendable {
    /// The token can access the public members and no teams.
    case nonMember = 0
    /// The token can access all members, and all teams except the secret teams that its user is not in.
    case member = 1
    /// The token can access all members and all teams.
    case owner = 2

    package static func < (lhs: OrganizationVisibility, rhs: OrganizationVisibility) -> Bool {
        lhs.rawValue < rhs.rawValue
    }
}
