import Concurrency
import Model

/// Tests the undocumented assumptions against a server. Each probe sends its requests through the same code as a sync.
@SyncActor package struct AssumptionProber {
    /// An account ID that GitHub has not assigned. It is the largest value of GraphQL's `databaseId`.
    static let unassignedAccountID: Int = Int(Int32.max)

    let api: API
    let avatarClient: AvatarClient
    /// The first page of GitHub's list of all accounts.
    let accountSample: ListSample
    /// The first pages of tracked lists, and of the followers and following of one account.
    let listSamples: [ListSample]
    private let usesGraphQL: Bool

    /// Fetches the samples that `trackedSamples` lacks and that any token can read.
    package init(api: API, network: NetworkSession, trackedSamples: [ListSample], usesGraphQL: Bool) async throws {
        self.api = api
        self.usesGraphQL = usesGraphQL
        avatarClient = AvatarClient(network: network)
        let allAccounts = TrackedList(id: 0, source: Source(kind: .users, target: "all"))
        accountSample = try await api.fetchSample(of: allAccounts)
        var samples = trackedSamples
        let login = accountSample.fetchedPage.members.first { $0.identity.type == .user }?.identity.login
        for kind in [Source.Kind.followers, .following] where !samples.contains(where: { $0.kind == kind }) {
            guard let login else { break }
            samples.append(try await api.fetchSample(of: TrackedList(id: 0, source: Source(kind: kind, target: login))))
        }
        listSamples = samples
    }

    /// - Throws: `StopReason` if no further request can be sent.
    package func probe(_ assumption: Assumption) async throws -> ProbeOutcome {
        do {
            return try await runProbe(assumption)
        } catch let failure as RequestFailure {
            return .inconclusive(failure)
        }
    }

    /// The users of `accountSample`.
    var sampleUsers: [AccountIdentity] { accountSample.fetchedPage.members.map(\.identity).filter { $0.type == .user } }

    /// Returns the outcome of `probe`, which is `.refuted` if a request fails with an error that satisfies `isRefuting`.
    func refuteOnErrorResponse(
        where isRefuting: (RequestFailure) -> Bool = \.isPermanent, _ probe: () async throws -> ProbeOutcome
    ) async throws -> ProbeOutcome {
        do {
            return try await probe()
        } catch let failure as RequestFailure where isRefuting(failure) {
            return .refuted(.errorResponse(failure))
        }
    }

    private func runProbe(_ assumption: Assumption) async throws -> ProbeOutcome {
        switch assumption {
        case .conditionalRequests: try await probeConditionalRequests()
        case .endOfAccountList: try await probeEndOfAccountList()
        case .missingAccount: try await probeMissingAccount()
        case .pathsByID: try await probePathsByID()
        case .followerOrder: probeOrder(of: .followers)
        case .followingOrder: probeOrder(of: .following)
        case .starOrder: probeOrder(of: .stargazers)
        case .memberCounts: try await probeMemberCounts()
        case .membershipChecks: try await probeMembershipChecks()
        case .searchLimit: try await probeSearchLimit()
        case .privateMembers: try await probePrivateMembers()
        case .ownerFilter: try await probeOwnerFilter()
        case .collaboratorList: try await probeCollaboratorList()
        case .enterpriseTeams: try await probeEnterpriseTeams()
        case .graphQLProfiles: usesGraphQL ? try await probeGraphQLProfiles() : .notProbed
        case .graphQLExtraFields: usesGraphQL ? try await probeGraphQLExtraFields() : .notProbed
        case .graphQLCost: usesGraphQL ? try await probeGraphQLCost() : .notProbed
        case .graphQLMissingNode: usesGraphQL ? try await probeGraphQLMissingNode() : .notProbed
        case .graphQLMissingLogin: usesGraphQL ? try await probeGraphQLMissingLogin() : .notProbed
        case .graphQLTeams: usesGraphQL ? try await probeGraphQLTeams() : .notProbed
        case .graphQLStatuses: usesGraphQL ? try await probeGraphQLStatuses() : .notProbed
        case .avatarImages: try await probeAvatarImages()
        case .avatarRevalidation: try await probeAvatarRevalidation()
        case .avatarVersions: usesGraphQL ? try await probeAvatarVersions() : .notProbed
        }
    }
}
