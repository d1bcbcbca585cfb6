import FoundationEssentials
import Model

/// The probes of the GraphQL API.
extension AssumptionProber {
    private static let comparedProfileCount = 5
    private static let maxAttempts = 2

    /// A difference in a field with a history would be recorded as a change whenever a sync switches APIs.
    func probeGraphQLProfiles() async throws -> ProbeOutcome {
        let profiles = try await fetchGraphQLProfiles(count: Self.comparedProfileCount)
        guard !profiles.isEmpty else { return .notProbed }
        var differingFields: Set<String> = []
        for graphQLProfile in profiles {
            guard case .found(let restProfile) = try await api.fetchProfile(id: graphQLProfile.identity.id) else {
                continue
            }
            let merged = graphQLProfile.merged(
                into: Account(identity: restProfile.identity, profile: restProfile.profile))
            differingFields.formUnion(merged.profile.findEdits(since: restProfile.profile).map(\.field.rawValue))
            if merged.identity.login != restProfile.identity.login { differingFields.insert("login") }
            if merged.profile.createdAt != restProfile.profile.createdAt { differingFields.insert("created_at") }
        }
        return .confirm(if: differingFields.isEmpty, else: .differingFields(differingFields.sorted()))
    }

    func probeGraphQLExtraFields() async throws -> ProbeOutcome {
        guard !sampleUsers.isEmpty else { return .notProbed }
        return try await refuteOnRejectedQuery {
            .confirm(if: try await !fetchGraphQLProfiles(count: 2, includesExtraFields: true).isEmpty)
        }
    }

    /// The cost of a few users is always the minimum of one point, so only a large batch tests the estimate.
    func probeGraphQLCost() async throws -> ProbeOutcome {
        let userCount = sampleUsers.count
        guard userCount * GraphQLUser.connectionCount > 100 else { return .notProbed }
        let previouslySpent = api.spentQuota[.graphql, default: 0]
        _ = try await fetchGraphQLProfiles(count: userCount, maxAttempts: 1)
        let actualCost = api.spentQuota[.graphql, default: 0] - previouslySpent
        let estimatedCost = GraphQLUser.estimateCost(userCount: userCount)
        return .confirm(if: actualCost <= estimatedCost, else: .count(expected: estimatedCost, actual: actualCost))
    }

    func probeGraphQLMissingNode() async throws -> ProbeOutcome {
        let nodeID = Data("04:User\(Self.unassignedAccountID)".utf8).base64EncodedString()
        let batch = try await api.fetchProfiles(
            nodeIDs: [nodeID], includesExtraFields: false, maxAttempts: Self.maxAttempts)
        return .confirm(if: batch.results == [.notFound])
    }

    func probeGraphQLMissingLogin() async throws -> ProbeOutcome {
        // GitHub does not allow consecutive hyphens in a new login.
        let batch = try await api.resolveLogins(["ghcache--unassigned--login"], maxAttempts: Self.maxAttempts)
        return .confirm(if: batch.results == [.some(nil)])
    }

    /// Prefers a parent team, whose members must include those of its child teams in both APIs.
    func probeGraphQLTeams() async throws -> ProbeOutcome {
        guard let (organization, teams) = try await fetchSampleTeams() else { return .notProbed }
        let parentIDs = Set(teams.compactMap(\.parentTeamID))
        let candidates = teams.filter { parentIDs.contains($0.id) } + teams
        for team in candidates.prefix(3) {
            guard let nodeID = team.nodeID,
                let teamPage = try await api.fetchTeamMembers(nodeIDs: [nodeID], maxAttempts: Self.maxAttempts).results[
                    0],
                teamPage.totalCount <= ListPage.maxRowCount
            else { continue }
            let restIDs = try await fetchFirstIDs(at: "orgs/\(organization)/teams/\(team.slug)/members")
            let graphQLIDs = teamPage.fetchedPage.page.accountIDs
            return .confirm(
                if: Set(restIDs) == Set(graphQLIDs), else: .count(expected: restIDs.count, actual: graphQLIDs.count))
        }
        return .notProbed
    }

    /// A sync concludes that a member who is absent from `memberStatuses` has no status.
    func probeGraphQLStatuses() async throws -> ProbeOutcome {
        guard let sample = findSampleWithPrivateAccess(of: .org) else { return .notProbed }
        return try await refuteOnRejectedQuery {
            let page = try await api.fetchMemberStatuses(
                of: sample.list.source.owner, after: nil, pageSize: ListPage.maxRowCount)
            guard page.nextCursor == nil else { return .notProbed }
            let statuses = try await api.fetchStatuses(
                nodeIDs: sample.fetchedPage.members.compactMap(\.identity.nodeID))
            let busyIDs = statuses.filter(\.value.hasLimitedAvailability).keys
            return busyIDs.isEmpty
                ? .notProbed : .confirm(if: busyIDs.allSatisfy(page.statusesByAccountID.keys.contains))
        }
    }

    /// Returns the profiles of the first `count` sample users, using the node IDs that REST returned.
    func fetchGraphQLProfiles(count: Int, includesExtraFields: Bool = false, maxAttempts: Int? = nil) async throws
        -> [FetchedProfile]
    {
        let nodeIDs = sampleUsers.prefix(count).compactMap(\.nodeID)
        guard !nodeIDs.isEmpty else { return [] }
        let batch = try await api.fetchProfiles(
            nodeIDs: nodeIDs, includesExtraFields: includesExtraFields, maxAttempts: maxAttempts ?? Self.maxAttempts)
        return batch.results.compactMap { if case .found(let profile) = $0 { profile } else { nil } }
    }

    /// Returns the outcome of `probe`, which is `.refuted` if GraphQL itself rejects the query. It does so with HTTP 200.
    private func refuteOnRejectedQuery(_ probe: () async throws -> ProbeOutcome) async throws -> ProbeOutcome {
        try await refuteOnErrorResponse(where: { $0.statusCode == 200 }, probe)
    }
}
