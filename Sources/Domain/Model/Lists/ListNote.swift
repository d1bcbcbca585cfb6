/// The reason that a list is incomplete although its sync succeeded. The raw values are stored in the cache.
package enum ListNote: String, Sendable {
    /// The list has more pages than GitHub serves.
    case capped = "capped"
    /// The list is so close to GitHub's limit on contributors that a missing account may still be a member.
    case nearCap = "near_cap"
    /// The search has more results than GitHub serves.
    case searchCapped = "search_capped"
    /// The token can access only the organization's public members.
    case publicOnly = "public_only"
    /// The token cannot access the organization's members, so GitHub omits those who have access through it.
    case directCollaboratorsOnly = "direct_only"
    /// GitHub lists the enterprise team among the organization's teams, but does not serve its members.
    case unreadableEnterpriseTeam = "enterprise_team"
    /// GitHub reports a nonzero member count but returns no members.
    case membersHidden = "withheld"
    /// GitHub does not serve the list because of its size.
    case tooLarge = "too_large"
    /// GitHub has blocked the repository for all users.
    case repositoryBlocked = "blocked"
}
