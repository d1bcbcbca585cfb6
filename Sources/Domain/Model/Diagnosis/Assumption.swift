/// A behavior of GitHub that syncs rely on, but that GitHub does not document. The raw values are the `check` names in
/// the output of `doctor`.
package enum Assumption: String, CaseIterable, Sendable {
    case conditionalRequests = "conditional-requests"
    case endOfAccountList = "end-of-account-list"
    case missingAccount = "missing-account"
    case pathsByID = "paths-by-id"
    case followerOrder = "follower-order"
    case followingOrder = "following-order"
    case starOrder = "star-order"
    case memberCounts = "member-counts"
    case membershipChecks = "membership-checks"
    case searchLimit = "search-limit"
    case privateMembers = "private-members"
    case ownerFilter = "owner-filter"
    case collaboratorList = "collaborator-list"
    case enterpriseTeams = "enterprise-teams"
    case graphQLProfiles = "graphql-profiles"
    case graphQLExtraFields = "graphql-extra-fields"
    case graphQLCost = "graphql-cost"
    case graphQLMissingNode = "graphql-missing-node"
    case graphQLMissingLogin = "graphql-missing-login"
    case graphQLTeams = "graphql-teams"
    case graphQLStatuses = "graphql-statuses"
    case avatarImages = "avatar-images"
    case avatarRevalidation = "avatar-revalidation"
    case avatarVersions = "avatar-versions"

    /// Whether a sync can store wrong data if the assumption is false. Any other false assumption only makes a sync
    /// slower, or makes it report a problem.
    package var affectsCorrectness: Bool {
        switch self {
        case .membershipChecks, .privateMembers, .ownerFilter,
            .collaboratorList, .graphQLProfiles, .graphQLTeams, .missingAccount:
            true
        case .conditionalRequests, .endOfAccountList, .pathsByID, .followerOrder, .followingOrder, .starOrder,
            .memberCounts, .searchLimit, .enterpriseTeams,
            .graphQLExtraFields, .graphQLCost, .graphQLMissingNode, .graphQLMissingLogin, .graphQLStatuses,
            .avatarImages,
            .avatarRevalidation, .avatarVersions:
            false
        }
    }
}
