import Model
import Query

extension Query {
    /// The default title of an exported page, derived from the query's source.
    package var defaultPageTitle: String {
        guard includedSources.count == 1, let source = includedSources.first else { return "People" }
        let targetName = source.isPattern ? source.owner : source.target
        return switch source.kind {
        case .org, .team: targetName
        case .contributors: "Contributors to \(targetName)"
        case .stargazers: "Stargazers of \(targetName)"
        case .collaborators: "Collaborators on \(targetName)"
        case .outside: "Outside collaborators of \(targetName)"
        case .followers: source.isCurrentUser ? "Followers" : "Followers of \(targetName)"
        case .following: source.isCurrentUser ? "Following" : "Followed by \(targetName)"
        case .user, .users, .search: "People"
        }
    }
}
