import Model
import Store

/// The required sources of a check. A handle must be a member of at least one of them.
struct CheckScope {
    /// The sources under their current names. Patterns are not expanded.
    private(set) var sources: [Source] = []
    /// The lists that `sources` resolve to.
    private(set) var lists: [TrackedList] = []
    /// The `collaborators:` lists, in which a handle needs write access in addition to membership.
    private(set) var collaboratorLists: [TrackedList] = []
    /// The IDs of `lists`.
    private(set) var listIDs: Set<Int> = []
    /// Whether every one of `lists` has been synced at least once.
    private(set) var areAllListsSynced: Bool = true
    /// The first source whose cached members may omit an account that is a member on GitHub.
    private var firstIncompleteSource: Source?
    /// The IDs of the accounts that `forget` erased and that may be members of `lists`.
    private var forgottenIDs: Set<Int> = []
    private let reader: Reader

    /// Resolves `requestedSources` to lists. If `isAfterFetch` is true, a source that is not in the cache could not be
    /// fetched from GitHub, and is treated as an incomplete list. Otherwise such a source throws.
    init(_ requestedSources: [Source], reader: Reader, isAfterFetch: Bool) throws {
        self.reader = reader
        for source in requestedSources {
            let matchingLists: [TrackedList]
            do {
                matchingLists = try reader.resolveLists(matching: source)
            } catch CacheError.sourceNotTracked where isAfterFetch {
                matchingLists = [TrackedList(id: 0, source: source)]
            }
            let currentSource = source.isPattern ? source : matchingLists.first?.source ?? source
            guard !sources.contains(currentSource) else { continue }
            sources.append(currentSource)
            lists += matchingLists
            let hasAllLists = try !source.isPattern || Self.isFullyExpanded(source, reader: reader)
            if firstIncompleteSource == nil {
                firstIncompleteSource = hasAllLists ? matchingLists.first { !$0.isComplete }?.source : source
            }
            for list in matchingLists { forgottenIDs.formUnion(try reader.fetchForgottenIDs(in: list)) }
        }
        collaboratorLists = lists.filter(\.source.kind.traits.hasTeamGrants)
        listIDs = Set(lists.map(\.id))
        areAllListsSynced = lists.allSatisfy { $0.syncedAt != nil }
    }

    /// Returns whether `login` is the organization or the repository owner of any source.
    func hasSource(ownedBy login: String) -> Bool {
        sources.contains { $0.hasOwner && $0.owner.lowercased() == login.lowercased() }
    }

    /// Whether every source is an `org:` or a `team:` source, so that teams of other organizations are out of scope.
    var hasOnlyOrganizationSources: Bool { !sources.isEmpty && sources.allSatisfy { [.org, .team].contains($0.kind) } }

    /// Checks that an account satisfies the sources. `accountID` is nil for a login that matches no known account.
    func checkMembership(accountID: Int?) throws -> ValidationResult.Status {
        guard !sources.isEmpty else { return .valid }
        let rolesByListID = try accountID.map(reader.fetchRolesByListID) ?? [:]
        let noAccessProblem = HandleProblem.noAccess(collaboratorLists.map(\.source))
        let repositoryRoles = collaboratorLists.compactMap { list in
            rolesByListID[list.id].map { (source: list.source, role: $0) }
        }
        if repositoryRoles.contains(where: { $0.role?.hasWriteAccess == true }) { return .valid }
        if let unknownRole = repositoryRoles.first(where: { $0.role == nil }) {
            return .indeterminate(.incompleteSource(unknownRole.source))
        }
        if !repositoryRoles.isEmpty {
            let incompleteList = collaboratorLists.first { !$0.isComplete }
            return incompleteList.map { .indeterminate(.incompleteSource($0.source)) } ?? .problem(noAccessProblem)
        }
        if rolesByListID.keys.contains(where: listIDs.contains) { return .valid }
        if let firstIncompleteSource { return .indeterminate(.incompleteSource(firstIncompleteSource)) }
        if accountID.map(forgottenIDs.contains) ?? !forgottenIDs.isEmpty { return .indeterminate(.possiblyForgotten) }
        return .problem(collaboratorLists.isEmpty ? .outside(sources) : noAccessProblem)
    }

    /// Returns whether the cache has every list that `pattern` matches.
    private static func isFullyExpanded(_ pattern: Source, reader: Reader) throws -> Bool {
        // Without a subscription, a pattern refers only to the lists that are tracked by name.
        guard
            let subscription = try reader.findSubscription(named: pattern)
                ?? reader.findSubscription(named: pattern.ownerPattern)
        else { return true }
        return pattern.kind == .team
            ? subscription.hasCompleteTeamListing : subscription.problem == nil && subscription.syncedAt != nil
    }
}

extension Source {
    /// Whether `owner` is an organization or the owner of a repository.
    fileprivate var hasOwner: Bool { kind.traits.targetKind.hasOwnerPrefix || kind.traits.targetKind == .organization }
}
