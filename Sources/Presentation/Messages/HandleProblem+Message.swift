import Model
import Text

extension HandleProblem {
    /// The stable identifier of the kind of problem, which is the `problem` field of the data formats.
    package var code: String {
        switch self {
        case .renamed: "renamed"
        case .gone: "gone"
        case .reassigned: "reassigned"
        case .outside: "outside"
        case .missing: "missing"
        case .noAccess, .organizationAsCodeOwner, .enterpriseTeamAsCodeOwner: "no-access"
        case .secretTeam: "secret-team"
        case .renamedWithProblem(let problem, _): problem.code
        }
    }

    /// The current name of the account or team that the handle referred to, if it was renamed or reassigned.
    package var newLogin: String? {
        switch self {
        case .renamed(let name): name
        case .reassigned(let formerHolder): formerHolder
        default: nil
        }
    }

    /// Returns a one-line message, such as `@hana was renamed to @hana-dev`.
    package func makeMessage(for handle: Handle) -> String {
        "@\(handle.name) \(describeProblem(of: handle))".sanitizedForTerminal
    }

    private func describeProblem(of handle: Handle) -> String {
        switch self {
        case .renamed(let name): "was renamed to @\(name)"
        case .gone: "is no longer visible on GitHub"
        case .reassigned(nil): "now belongs to someone else"
        case .reassigned(let login?): "now belongs to someone else; its former holder is @\(login)"
        case .outside(let sources): "is not in \(sources.map(\.name).joinedAsList("or"))"
        case .missing: handle.teamSource.map { "is not a team of \($0.owner)" } ?? "is not an account on GitHub"
        case .noAccess(let sources): "has no write access to \(sources.map(\.target).joinedAsList("or"))"
        case .secretTeam: "is a secret team, which GitHub does not accept as a code owner"
        case .organizationAsCodeOwner: "is an organization, which cannot be a code owner: name one of its teams"
        case .enterpriseTeamAsCodeOwner:
            "is an enterprise team, which cannot be a code owner: name a team of the organization"
        case .renamedWithProblem(let problem, let name):
            "was renamed to @\(name), and \(problem.describeProblem(of: handle))"
        }
    }
}
