/// The reason that a handle is invalid.
package enum HandleProblem: Hashable, Sendable {
    case renamed(to: String)
    /// The account existed but is no longer visible on GitHub.
    case gone
    /// The login now belongs to another account. `formerHolderLogin` is the original account's current login, if known.
    case reassigned(formerHolderLogin: String?)
    /// The handle is not a member of any of the sources.
    case outside([Source])
    /// No account or team has the name.
    case missing
    /// The handle has no write access to the repository of any of the `collaborators:` sources.
    case noAccess([Source])
    /// The team is secret, so GitHub does not accept it as a code owner.
    case secretTeam
    /// The handle is used as a code owner but names an organization.
    case organizationAsCodeOwner
    /// The handle is used as a code owner but names an enterprise team.
    case enterpriseTeamAsCodeOwner
    /// The handle was renamed, and `newName` would still have the given problem.
    indirect case renamedWithProblem(HandleProblem, newName: String)
}
