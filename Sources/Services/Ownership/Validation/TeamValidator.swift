import Model
import Store

/// Validates a team handle: the team must exist under that name, must not be secret, and must have write access.
struct TeamValidator {
    private let reader: Reader
    private let scope: CheckScope
    /// The fetched teams by lowercase organization login, or nil if no lookup was performed.
    private let listings: [String: TeamListing]?
    /// The direct team grants of each repository in scope. `grants` is nil if they are unknown.
    private let repositories: [(list: TrackedList, grants: [TeamGrant]?)]
    private var teamsByID: [Int: SourceEntity] = [:]
    /// The teams that appear in the grants, by lowercase name.
    private var grantedTeamsByName: [String: SourceEntity] = [:]
    /// The teams in `listings`, by lowercase name.
    private var fetchedTeamsByName: [String: SourceEntity] = [:]

    init(reader: Reader, scope: CheckScope, listings: [String: TeamListing]?) throws {
        self.reader = reader
        self.scope = scope
        self.listings = listings
        repositories = try scope.collaboratorLists.map { ($0, try reader.fetchTeamGrants(of: $0)) }
        if !repositories.isEmpty {
            for team in try reader.fetchLists().compactMap(\.visibleTeam) { teamsByID[team.id] = team }
        }
        for (list, grants) in repositories {
            for grant in grants ?? [] {
                let team = SourceEntity(grant, organization: list.source.owner)
                grantedTeamsByName[team.name.lowercased()] = team
                teamsByID[team.id] = teamsByID[team.id] ?? team
            }
        }
        for team in listings?.values.flatMap(\.teams) ?? [] {
            teamsByID[team.id] = team
            fetchedTeamsByName[team.name.lowercased()] = team
        }
    }

    func validateTeam(_ source: Source, usage: Handle.Usage) throws -> ValidationResult {
        if source.isEnterpriseTeam && usage == .codeOwner {
            return ValidationResult(.problem(.enterpriseTeamAsCodeOwner))
        }
        let list = try reader.findList(named: source)
        guard let team = findTeam(named: source, trackedAs: list) else {
            if usage == .possibleTeam, list == nil { return ValidationResult(.notAHandle) }
            if let problem = findScopeProblem(organization: source.owner) { return ValidationResult(.problem(problem)) }
            return ValidationResult(try classifyUnknownTeam(in: source.owner))
        }
        let status = checkAccess(of: team, usage: usage)
        guard team.name.lowercased() != source.target.lowercased() else { return ValidationResult(status) }
        if case .problem(let problem) = status {
            return ValidationResult(.problem(.renamedWithProblem(problem, newName: team.name)))
        }
        let isValidHandle = team.name.replacing("/" + Source.enterpriseSlugPrefix, with: "/").split(separator: "/")
            .allSatisfy(Login.isValid)
        return ValidationResult(.problem(.renamed(to: team.name)), replacementName: isValidHandle ? team.name : nil)
    }

    /// Returns the team that `source` refers to, under its current name. Fetched teams take precedence over the cache.
    private func findTeam(named source: Source, trackedAs list: TrackedList?) -> SourceEntity? {
        let name = source.target.lowercased()
        if let team = fetchedTeamsByName[name] { return team }
        guard listings?[source.owner.lowercased()] == nil else {
            return list?.entity.flatMap { teamsByID[$0.id] }.flatMap { fetchedTeamsByName[$0.name.lowercased()] }
        }
        // After a fetch, a cached team is used only if the fetch refreshed its list.
        let isListCurrent = listings == nil || list.map { scope.listIDs.contains($0.id) } == true
        if isListCurrent, let team = list?.visibleTeam { return team }
        return list?.retiredAt == nil ? grantedTeamsByName[name] : nil
    }

    private func checkAccess(of team: SourceEntity, usage: Handle.Usage) -> ValidationResult.Status {
        if team.isSecret, usage == .codeOwner || !repositories.isEmpty { return .problem(.secretTeam) }
        guard usage != .emeritus else { return .valid }
        let organization = Source(kind: .team, target: team.name).owner
        if let problem = findScopeProblem(organization: organization) { return .problem(problem) }
        guard !repositories.isEmpty else { return .valid }

        let ancestry = findAncestry(of: team)
        let writeGrants = repositories.flatMap { $0.grants ?? [] }.filter(\.role.hasWriteAccess)
        if writeGrants.contains(where: { ancestry.teamIDs.contains($0.teamID) }) { return .valid }
        if let incompleteRepository = repositories.first(where: { $0.grants == nil || !$0.list.isComplete }) {
            return .indeterminate(.incompleteSource(incompleteRepository.list.source))
        }
        return ancestry.isComplete
            ? .problem(noAccessProblem) : .indeterminate(.untrackedTeams(organization: organization))
    }

    private var noAccessProblem: HandleProblem { .noAccess(repositories.map(\.list.source)) }

    /// Returns the problem of every team of `organization` if the sources all belong to other owners, or else nil.
    private func findScopeProblem(organization: String) -> HandleProblem? {
        // A source that GitHub has never confirmed may contain a typo and be intended for `organization`.
        guard !scope.hasSource(ownedBy: organization), scope.areAllListsSynced else { return nil }
        if !repositories.isEmpty { return noAccessProblem }
        return scope.hasOnlyOrganizationSources ? .outside(scope.sources) : nil
    }

    /// Returns the IDs of `team` and its ancestors. `isComplete` is false if the parent of one of them is unknown.
    private func findAncestry(of team: SourceEntity) -> (teamIDs: Set<Int>, isComplete: Bool) {
        var teamIDs: Set = [team.id]
        var parentID = team.parentTeamID
        while let id = parentID, teamIDs.insert(id).inserted {
            guard let parent = teamsByID[id] else { return (teamIDs, false) }
            parentID = parent.parentTeamID
        }
        return (teamIDs, true)
    }

    /// Returns the status of a team that was not found, which is `missing` only if all teams of `organization` are known.
    private func classifyUnknownTeam(in organization: String) throws -> ValidationResult.Status {
        let subscription = try reader.findSubscription(named: Source(kind: .team, target: organization + "/*"))
        let isListingComplete: Bool? =
            if let listings { listings[organization.lowercased()]?.isComplete } else {
                subscription?.hasCompleteTeamListing
            }
        guard let isListingComplete else { return .indeterminate(.untrackedTeams(organization: organization)) }
        return isListingComplete ? .problem(.missing) : .indeterminate(.hiddenTeams(organization: organization))
    }
}

extension SourceEntity {
    fileprivate init(_ grant: TeamGrant, organization: String) {
        self.init(id: grant.teamID, name: "\(organization)/\(grant.slug)")
        parentTeamID = grant.parentTeamID
        isSecret = grant.isSecret
    }
}
