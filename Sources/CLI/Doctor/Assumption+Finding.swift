import Model
import Text

extension ServerDiagnosis {
    /// One finding for each assumption that was probed, and one that names all the others with what they need.
    var assumptionFindings: [Finding] {
        guard !outcomes.isEmpty else { return [] }
        let findings = Assumption.allCases.compactMap { assumption in
            outcomes[assumption].flatMap(assumption.makeFinding)
        }
        let unprobed = Assumption.allCases.filter { outcomes[$0] ?? .notProbed == .notProbed }
        guard !unprobed.isEmpty else { return findings }
        let entries = unprobed.map { assumption in
            assumption.rawValue + (outcomes[assumption] == nil ? "" : " (needs \(assumption.requiredSample))")
        }
        return findings + [Finding("not-probed", .warning, entries.joined(separator: "; ") + ".")]
    }
}

extension Assumption {
    fileprivate func makeFinding(for outcome: ProbeOutcome) -> Finding? {
        switch outcome {
        case .confirmed: Finding(rawValue, .ok, "Confirmed: \(statement).")
        case .notProbed: nil
        case .inconclusive(let failure):
            Finding(rawValue, .warning, "Inconclusive: \(failure.shareableReason).")
        case .refuted(let evidence):
            Finding(
                rawValue, affectsCorrectness ? .error : .warning,
                "Refuted\(evidence.parenthetical). ghcache assumes that \(statement). Please report this.")
        }
    }

    private var statement: String {
        switch self {
        case .conditionalRequests: "an unchanged page returns HTTP 304"
        case .endOfAccountList: "the list of all accounts ends with an empty page"
        case .missingAccount: "a missing account returns GitHub's own 'Not Found'"
        case .pathsByID: "a list can be requested by its owner's ID"
        case .followerOrder: "followers are in account ID order"
        case .followingOrder: "followed accounts are in account ID order"
        case .starOrder: "stargazers are in the order of their stars"
        case .memberCounts: "reported counts equal the lengths of the lists"
        case .membershipChecks: "single-member requests agree with the lists"
        case .searchLimit: "a search past 1,000 results returns HTTP 422"
        case .privateMembers: "the token's visibility predicts private members"
        case .ownerFilter: "the role filter separates owners from members"
        case .collaboratorList: "collaborators include the organization's owners"
        case .enterpriseTeams: "an enterprise team's members can be listed"
        case .graphQLProfiles: "GraphQL and REST return the same profile text"
        case .graphQLExtraFields: "pronouns and status need no further scope"
        case .graphQLCost: "100 profiles cost at most 3 points"
        case .graphQLMissingNode: "a missing node returns a NOT_FOUND error"
        case .graphQLMissingLogin: "a missing login resolves to null"
        case .graphQLTeams: "GraphQL and REST list the same team members"
        case .graphQLStatuses: "an organization's statuses include every busy member"
        case .avatarImages: "an avatar is a PNG, JPEG or GIF image"
        case .avatarRevalidation: "an unchanged avatar returns HTTP 304"
        case .avatarVersions: "GraphQL's avatar URLs have a version"
        }
    }

    fileprivate var requiredSample: String {
        switch self {
        case .followerOrder: "a followers: source of 5 or more"
        case .followingOrder: "a following: source of 5 or more"
        case .starOrder: "a stargazers: source of 5 or more"
        case .memberCounts, .membershipChecks, .pathsByID: "a source of fewer than 100 accounts"
        case .searchLimit: "a server with over 1,000 users"
        case .privateMembers: "an org: source with private members"
        case .ownerFilter: "an org: source and a member's token"
        case .collaboratorList: "a collaborators: source of an organization"
        case .enterpriseTeams: "an organization with an enterprise team"
        case .graphQLStatuses: "an org: source with a busy member"
        case .graphQLTeams: "a team: source and --api auto"
        case .graphQLProfiles, .graphQLExtraFields, .graphQLCost, .graphQLMissingNode, .graphQLMissingLogin,
            .avatarVersions:
            "a token and --api auto"
        case .conditionalRequests, .endOfAccountList, .missingAccount, .avatarImages, .avatarRevalidation:
            "a visible account"
        }
    }
}

extension ProbeOutcome.Evidence {
    fileprivate var parenthetical: String {
        switch self {
        case .unexpectedContent: ""
        case .count(let expected, let actual): " (expected \(expected), got \(actual))"
        case .sourceKind(let kind): " (for \(kind.rawValue): sources)"
        case .differingFields(let names): " (\(names.joinedAsList("and")))"
        case .errorResponse(let failure): " (\(failure.shareableReason))"
        }
    }
}
