import Model

/// The probes of what a token can see of an organization.
extension AssumptionProber {
    /// A token that is classified as a non-member must get exactly the public members, and any other token more.
    func probePrivateMembers() async throws -> ProbeOutcome {
        guard let sample = listSamples.first(where: { $0.kind == .org }) else { return .notProbed }
        let publicIDs = try await fetchFirstIDs(at: "orgs/\(sample.list.source.owner)/public_members")
        let includesPrivateMembers = Set(sample.accountIDs) != Set(publicIDs)
        // Equal lists prove nothing for a member, because every member may be public.
        guard sample.visibility == .nonMember else { return includesPrivateMembers ? .confirmed : .notProbed }
        guard sample.isWholeList else { return .notProbed }
        return .confirm(
            if: !includesPrivateMembers, else: .count(expected: publicIDs.count, actual: sample.accountIDs.count))
    }

    func probeOwnerFilter() async throws -> ProbeOutcome {
        guard let sample = findSampleWithPrivateAccess(of: .org) else { return .notProbed }
        let ownerIDs = try await fetchFirstMemberIDs(of: sample.list.source.owner, role: "admin")
        let regularMemberIDs = try await fetchFirstMemberIDs(of: sample.list.source.owner, role: "member")
        return .confirm(if: !ownerIDs.isEmpty && Set(ownerIDs).isDisjoint(with: regularMemberIDs))
    }

    /// Owners have access without a direct grant, so a list that contains them is not limited to direct collaborators.
    func probeCollaboratorList() async throws -> ProbeOutcome {
        guard let sample = findSampleWithPrivateAccess(of: .collaborators) else { return .notProbed }
        let ownerIDs: Set<Int>
        do {
            ownerIDs = Set(try await fetchFirstMemberIDs(of: sample.list.source.owner, role: "admin"))
        } catch let failure as RequestFailure where failure.statusCode == 404 {
            // The repository belongs to a personal account.
            return .notProbed
        }
        if !ownerIDs.isDisjoint(with: sample.accountIDs) { return .confirmed }
        return sample.isWholeList ? .refuted(.unexpectedContent) : .notProbed
    }

    func probeEnterpriseTeams() async throws -> ProbeOutcome {
        guard let (organization, teams) = try await fetchSampleTeams(),
            let team = teams.first(where: { Source(kind: .team, target: "\(organization)/\($0.slug)").isEnterpriseTeam }
            )
        else { return .notProbed }
        return try await refuteOnErrorResponse {
            _ = try await fetchFirstIDs(at: "orgs/\(organization)/teams/\(team.slug)/members")
            return .confirmed
        }
    }

    /// Returns the teams of a tracked organization, or nil if the token is a member of none.
    func fetchSampleTeams() async throws -> (organization: String, teams: [OwnedEntity])? {
        let sample = listSamples.first { $0.kind == .team } ?? findSampleWithPrivateAccess(of: .org)
        guard let organization = sample?.list.source.owner else { return nil }
        let owner = try await api.fetchEntity(of: Source(kind: .org, target: organization), cachedEntity: nil)
        return (organization, try await api.fetchOwnedEntities(.team, ownedBy: owner, cachedPages: []).flatMap(\.items))
    }

    /// Returns the account IDs on the first page of the list at `path`.
    func fetchFirstIDs(at path: String, _ filter: [(String, String)] = []) async throws -> [Int] {
        let url = api.endpoint.makeURL(path, filter + [("per_page", String(ListPage.maxRowCount))])
        return try await api.send(API.Call(url: url)) { response, _ in
            try response.decode([RESTAccountRow].self).compactMap(\.id)
        }
    }

    private func fetchFirstMemberIDs(of organization: String, role: String) async throws -> [Int] {
        try await fetchFirstIDs(at: "orgs/\(organization)/members", [("role", role)])
    }

    func findSampleWithPrivateAccess(of kind: Source.Kind) -> ListSample? {
        listSamples.first { $0.kind == kind && $0.visibility != .nonMember }
    }
}
