/// The attributes of an account's membership in a list. A nil value is unknown or does not apply to the list.
package struct MembershipAttributes: Hashable, Sendable {
    package var role: Role?
    package var contributionCount: Int?
    package var starredAt: Timestamp?

    package init(role: Role? = nil, contributionCount: Int? = nil, starredAt: Timestamp? = nil) {
        self.role = role
        self.contributionCount = contributionCount
        self.starredAt = starredAt
    }
}
