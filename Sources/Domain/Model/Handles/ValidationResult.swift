/// The result of validating a handle.
package struct ValidationResult: Hashable, Sendable {
    /// Whether a handle is valid.
    package enum Status: Hashable, Sendable {
        case valid
        case problem(HandleProblem)
        case indeterminate(IndeterminateReason)
        /// The text has the syntax of a handle but refers to something else, such as a package.
        case notAHandle
    }

    /// The reason that a handle could not be validated.
    package enum IndeterminateReason: Hashable, Sendable {
        /// The cache has no account with the login.
        case unknownAccount
        /// The account has left every source and has not been refreshed since.
        case accountNotRefreshed
        /// The lookup on GitHub stopped before it reached the handle.
        case lookupIncomplete
        /// Some or all of the teams of `organization` are not tracked.
        case untrackedTeams(organization: String)
        /// The teams of `organization` are tracked, but this team may be hidden from the token.
        case hiddenTeams(organization: String)
        /// The cached source lacks some members or their roles.
        case incompleteSource(Source)
        /// The handle may refer to an account that `forget` erased from the cache.
        case possiblyForgotten
        /// The cached data is older than `ValidationResult.maxDataAge`.
        case outdatedData
    }

    /// Older data does not validate a handle.
    package static let maxDataAge: Duration = .days(30)

    package var status: Status
    /// The ID of the account that the handle refers to, if that is certain.
    package var accountID: Int?
    /// The current name of the handle's account or team, if the rename is confirmed by ID and rewriting the handle is
    /// safe.
    package var replacementName: String?

    package init(_ status: Status, accountID: Int? = nil, replacementName: String? = nil) {
        self.status = status
        self.accountID = accountID
        self.replacementName = replacementName
    }

    package var problem: HandleProblem? {
        if case .problem(let problem) = status { problem } else { nil }
    }

    package var indeterminateReason: IndeterminateReason? {
        if case .indeterminate(let reason) = status { reason } else { nil }
    }
}
