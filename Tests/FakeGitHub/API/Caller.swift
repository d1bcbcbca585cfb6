/// The identity and the permissions of a request's sender, determined by the token prefix.
struct Caller {
    /// The type of credential that the request has.
    enum Kind {
        case anonymous
        case user(Int)
        /// The user `mona`, with a token that is not authorized for the organization's single sign-on.
        case withoutSSO
        /// The user `FakeServerState.billingManagerID`, who has an active membership but is not a member.
        case billingManager
        /// A GitHub App installation that can read the organization's members and repositories.
        case app
        case actions
    }

    static let integrationAccessDenied: HTTPResponse = .makeError(403, "Resource not accessible by integration")

    let kind: Kind
    private let serverState: FakeServerState

    init(token: String?, in serverState: FakeServerState) {
        let kindsByTokenPrefix: [(prefix: String, kind: Kind)] = [
            ("member", .user(FakeServerState.memberID)), ("weak", .user(FakeServerState.nonMemberID)),
            ("billing", .billingManager), ("sso", .withoutSSO), ("ghs_actions", .actions), ("ghs_", .app),
            ("", .user(FakeServerState.viewerID)),
        ]
        kind = kindsByTokenPrefix.first { token?.hasPrefix($0.prefix) == true }?.kind ?? .anonymous
        self.serverState = serverState
    }

    var accountID: Int? {
        switch kind {
        case .user(let id): id
        case .withoutSSO: FakeServerState.viewerID
        case .billingManager: FakeServerState.billingManagerID
        case .anonymous, .app, .actions: nil
        }
    }

    /// The value of the `x-oauth-scopes` header, or nil if the token does not belong to a user.
    var oauthScopes: String? { accountID.map { $0 == FakeServerState.nonMemberID ? "" : "read:org, repo" } }

    var isOrganizationMember: Bool { satisfiesAccessCheck { serverState.listMemberIDs(of: .members).contains($0) } }

    var isOwner: Bool {
        isOrganizationMember && satisfiesAccessCheck { serverState.assignedRoles[.members]?[$0] == .owner }
    }

    /// Whether the caller gets HTTP 200 with only the direct collaborators of a repository.
    var listsDirectCollaboratorsOnly: Bool {
        if case .actions = kind { true } else { false }
    }

    var visibleTeams: [FakeTeam] {
        guard isOrganizationMember else { return [] }
        let canViewSecretTeams = isOwner
        return serverState.teams.filter { team in
            !team.isSecret || canViewSecretTeams
                || satisfiesAccessCheck { serverState.listMemberIDs(of: .team(team.slug)).contains($0) }
        }
    }

    func hasPermission(_ role: FakeRole, in repository: HostedRepository) -> Bool {
        satisfiesAccessCheck { id in serverState.computePermissions(on: repository.id)[id].map { $0 >= role } ?? false }
    }

    func canView(_ repository: HostedRepository) -> Bool {
        !repository.isPrivate || hasPermission(.read, in: repository)
    }

    /// Returns the error response for a resource that the caller cannot access. Users and anonymous callers get
    /// `defaultResponse`.
    func makeAccessDeniedResponse(default defaultResponse: HTTPResponse = .notFound) -> HTTPResponse {
        switch kind {
        case .anonymous, .user, .billingManager: return defaultResponse
        case .app, .actions: return Self.integrationAccessDenied
        case .withoutSSO:
            var response = HTTPResponse.makeError(403, "Resource protected by organization SAML enforcement.")
            response.headers["x-github-sso"] = "required; url=https://github.com/orgs/acme/sso?authorization_request=A1"
            return response
        }
    }

    /// Returns the result of `isAllowed` for a user, true for a GitHub App, and false for any other caller.
    private func satisfiesAccessCheck(_ isAllowed: (_ userID: Int) -> Bool) -> Bool {
        switch kind {
        case .user(let id): isAllowed(id)
        case .app: true
        case .anonymous, .withoutSSO, .billingManager, .actions: false
        }
    }
}
