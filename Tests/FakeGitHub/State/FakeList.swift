/// Identifies a list of accounts. The server has one organization, `acme`, and repositories are identified by ID.
package enum FakeList: Hashable, Sendable {
    /// The followers of an account, sorted by ID.
    case followers(of: Int = FakeServerState.viewerID)
    /// The accounts that an account follows, sorted by ID.
    case following(of: Int = FakeServerState.viewerID)
    /// The members of `acme`, sorted by login.
    case members
    /// The members of `acme` that are visible to non-members.
    case publicMembers
    /// The members of a team and its child teams, sorted by ID. Setting the members of an unknown slug creates the
    /// team.
    case team(String)
    /// The contributors to a repository, in insertion order.
    case contributors(to: Int)
    /// The stargazers of a repository, in insertion order.
    case stargazers(of: Int)
    /// The direct collaborators, the owners and the members of teams with access to a repository, sorted by ID.
    case collaborators(on: Int)
    /// The collaborators that are not members of `acme`, sorted by ID. This list is derived and cannot be set.
    case outsideCollaborators

    /// The contributors to `acme/widget`.
    package static let contributors: FakeList = .contributors(to: FakeServerState.repositoryID)
    /// The stargazers of `acme/widget`.
    package static let stargazers: FakeList = .stargazers(of: FakeServerState.repositoryID)
    /// The collaborators on `acme/widget`.
    package static let collaborators: FakeList = .collaborators(on: FakeServerState.repositoryID)
}
