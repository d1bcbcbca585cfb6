extension Source.Kind {
    package var traits: SourceTraits {
        switch self {
        case .users: SourceTraits(targetKind: .count, listPath: "users", coverage: .topN)
        case .search: SourceTraits(targetKind: .query, listPath: "search/users", coverage: .topN)
        case .user: SourceTraits(targetKind: .account, listPath: "", coverage: .targetOnly)
        case .followers:
            SourceTraits(
                targetKind: .account, listPath: "followers", sortKey: .accountID,
                membershipCheckPath: "users/{member}/following/{owner}",
                memberCountKey: "followers", canBeHidden: true)
        case .following:
            SourceTraits(
                targetKind: .account, listPath: "following", sortKey: .accountID,
                membershipCheckPath: "users/{owner}/following/{member}",
                memberCountKey: "following", canBeHidden: true)
        case .org:
            SourceTraits(
                targetKind: .organization, listPath: "members",
                roleReporting: .filtered(filterValue: "admin", privilegedRole: .owner),
                membershipCheckPath: "orgs/{owner}/members/{member}", dependsOnVisibility: true,
                nonMemberNote: .publicOnly)
        case .team:
            SourceTraits(
                targetKind: .team, listPath: "members",
                roleReporting: .filtered(filterValue: "maintainer", privilegedRole: .maintainer),
                membershipCheckPath: "orgs/{owner}/teams/{slug}/memberships/{member}", memberCountKey: "members_count",
                allowsPattern: true, needsToken: true)
        case .contributors:
            // GitHub links only the first 500 author email addresses to accounts, and many users have several. From 350
            // contributors on, a missing account may therefore still be a contributor, so no departures are recorded.
            SourceTraits(
                targetKind: .repository, listPath: "contributors", coverage: .allMembersBelow(350), allowsPattern: true)
        case .stargazers:
            SourceTraits(
                targetKind: .repository, listPath: "stargazers", sortKey: .starredAt,
                memberCountKey: "stargazers_count",
                mediaType: "application/vnd.github.star+json", allowsPattern: true, requiredAccess: .collaborators)
        case .collaborators:
            SourceTraits(
                targetKind: .repository, listPath: "collaborators", roleReporting: .perRow,
                membershipCheckPath: "repos/{owner}/{slug}/collaborators/{member}", needsToken: true,
                dependsOnVisibility: true, nonMemberNote: .directCollaboratorsOnly, hasTeamGrants: true,
                requiredAccess: .writers)
        case .outside:
            SourceTraits(
                targetKind: .organization, listPath: "outside_collaborators", needsToken: true,
                dependsOnVisibility: true, requiredAccess: .owners)
        }
    }

    /// The roles that a member of this kind of list can have, highest first.
    package var possibleRoles: [Role] {
        switch traits.roleReporting {
        case .none: []
        case .perRow: [.admin, .maintain, .write, .triage, .read]
        case .filtered(_, let privilegedRole): [privilegedRole, .member]
        }
    }
}
