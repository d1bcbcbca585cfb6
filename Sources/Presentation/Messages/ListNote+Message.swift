import Model

extension ListNote {
    /// The cause and, if there is one, the next step.
    package var message: String {
        switch self {
        case .capped: "GitHub returns only part of this list, so joins and departures are not recorded."
        case .nearCap: "GitHub identifies only the first 500 commit authors, so departures are not recorded."
        case .searchCapped: "GitHub returns only the first 1,000 results. Narrow the search to fetch the others."
        case .publicOnly: "Only public members are listed. Use a member's token to list all members."
        case .directCollaboratorsOnly:
            "Only direct collaborators may be listed. Use an organization member's token, or an App's with the Members permission."
        case .unreadableEnterpriseTeam: "GitHub does not list the members of this enterprise team to the token."
        case .membersHidden: "GitHub reports a nonzero member count, but returns no members."
        case .tooLarge: "The repository's history is too large for GitHub to list its contributors."
        case .repositoryBlocked: "GitHub has blocked access to the repository."
        }
    }

    /// A short clause for a status line.
    package var summary: String {
        switch self {
        case .capped: "GitHub returns only part of the list"
        case .nearCap: "contributors may be missing or outdated"
        case .searchCapped: "only the first 1,000 search results"
        case .publicOnly: "only public members are listed"
        case .directCollaboratorsOnly: "only direct collaborators are listed"
        case .unreadableEnterpriseTeam: "GitHub does not list the enterprise team's members"
        case .membersHidden: "GitHub hides the members"
        case .tooLarge: "GitHub does not list the contributors"
        case .repositoryBlocked: "a repository is blocked"
        }
    }
}
