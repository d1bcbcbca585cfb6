import Concurrency
import GitHub
import Model
import Store

/// Expands a subscription (a pattern or an `@me` source) into the lists that it currently matches.
@SyncActor struct SubscriptionExpander {
    /// A list to sync, with its GraphQL node ID if it is a team.
    struct ExpandedList: Sendable {
        var listID: Int
        var nodeID: String?
    }

    /// The result of expanding a pattern.
    struct Expansion {
        var lists: [ExpandedList] = []
        /// The teams to retire. Further requests determine whether their members have left.
        var missingTeams: [TrackedList] = []
    }

    let environment: PassEnvironment
    let failureRecorder: ListFailureRecorder

    private var api: API { environment.api }

    /// Returns the ID of the list for the token's owner. A previous owner's list stays tracked under that owner's
    /// login.
    func resolveViewerList(of subscription: Subscription) async throws -> Int {
        let kind = subscription.source.kind
        let credentialKey = api.credentialKey
        var listID: Int?
        if try credentialKey == nil || credentialKey == environment.reader.fetchText(for: .currentUserCredentialKey) {
            listID = try environment.reader.findList(named: subscription.source)?.id
        }
        let viewer = listID == nil ? try await fetchViewer() : nil
        return try environment.write { writer in
            try writer.markExpanded(subscription.id, pages: nil, visibility: nil, at: environment.now)
            guard let viewer else { return listID ?? 0 }
            try writer.setText(for: .currentUserID, to: String(viewer.id))
            try writer.setText(for: .currentUserCredentialKey, to: credentialKey)
            return try writer.reader.findList(kind: kind, entityID: viewer.id)?.id
                ?? writer.trackList(
                    kind: kind, entity: SourceEntity(id: viewer.id, name: viewer.login), origin: .user,
                    at: environment.now)
        }
    }

    /// Tracks the teams or repositories that `pattern` matches, and retires the repositories that it no longer matches.
    func expandPattern(_ pattern: Subscription) async throws -> Expansion {
        let kind = pattern.source.kind
        let entityKind = kind.traits.targetKind
        let ownerSource = Source(kind: entityKind == .team ? .org : .user, target: pattern.source.owner)
        let owner = try await api.fetchEntity(of: ownerSource, cachedEntity: pattern.owner)
        let pattern = try environment.write { try $0.bindEntity(of: pattern, to: owner) }

        let cachedPages = try environment.reader.fetchCachedPages(of: pattern)
        var pages = try await fetchOwnedEntities(of: pattern, owner: owner, cachedPages: cachedPages)
        let knownLists = try environment.reader.fetchLists(discoveredBy: pattern).filter { $0.retiredAt == nil }
        var missingLists = Self.filterLists(knownLists, missingFrom: pages)
        let knownTeamIDs = try environment.reader.fetchKnownTeamIDs(of: pattern)
        var listedIDs = Set(pages.flatMap(\.items).map(\.id))
        let isFirstTeamListing = entityKind == .team && knownTeamIDs == nil && pages != cachedPages
        if !missingLists.isEmpty || isFirstTeamListing && pages.count > 1 {
            // A row can shift across a page boundary during pagination, so a second fetch must confirm each missing
            // list. Likewise, a team that the first listing skipped would later be taken for a newly created one.
            pages = try await fetchOwnedEntities(of: pattern, owner: owner, cachedPages: pages)
            missingLists = Self.filterLists(missingLists, missingFrom: pages)
            listedIDs.formUnion(pages.flatMap(\.items).map(\.id))
        }
        let hasChanged = pages != cachedPages || !missingLists.isEmpty || pattern.visibility == nil
        var visibility: OrganizationVisibility?
        if entityKind == .team {
            visibility = hasChanged ? try await api.fetchVisibility(of: owner.name) : pattern.visibility
        }

        return try environment.write { writer in
            try writer.markExpanded(pattern.id, pages: pages, visibility: visibility, at: environment.now)
            let entities = pages.flatMap(\.items)
            for team in entities where knownTeamIDs?.contains(team.id) == false {
                guard try writer.reader.findList(kind: .team, entityID: team.id) == nil else { continue }
                try writer.trackCreatedTeam(team.makeEntity(ownedBy: owner), at: environment.now)
            }
            // A token that sees every team starts the set of known teams, and every later listing extends it.
            if knownTeamIDs.map({ !listedIDs.isSubset(of: $0) }) ?? (visibility == .owner) {
                try writer.saveKnownTeamIDs(listedIDs.union(knownTeamIDs ?? []), of: pattern)
            }
            let matchedLists = try trackEntities(
                entities, of: owner, by: pattern, knownLists: knownLists, visibility: visibility, with: writer)
            var expansion = try handleMissingLists(
                missingLists, knownCount: knownLists.count, visibility: visibility, with: writer)
            expansion.lists += matchedLists
            return expansion
        }
    }

    private func fetchViewer() async throws -> AccountIdentity {
        do {
            guard case .found(let fetchedProfile) = try await api.fetchProfile(login: Source.currentUserTarget) else {
                throw ListProblem.notFound
            }
            return fetchedProfile.identity
        } catch let failure as RequestFailure where failure.statusCode == 403 {
            throw ListProblem.tokenHasNoUser
        }
    }

    private func fetchOwnedEntities(
        of pattern: Subscription, owner: SourceEntity, cachedPages: [CachedPage<OwnedEntity>]
    ) async throws -> [CachedPage<OwnedEntity>] {
        let kind = pattern.source.kind.traits.targetKind
        do {
            return try await api.fetchOwnedEntities(kind, ownedBy: owner, cachedPages: cachedPages)
        } catch let failure as RequestFailure where kind == .team && failure.isAccessDenied {
            throw ListProblem.accessDenied(requiredAccess: .members)
        }
    }

    /// Tracks a list for each of `entities`, and links the new lists to `pattern`.
    private func trackEntities(
        _ entities: [OwnedEntity], of owner: SourceEntity, by pattern: Subscription, knownLists: [TrackedList],
        visibility: OrganizationVisibility?,
        with writer: Writer
    ) throws -> [ExpandedList] {
        let listsByEntityID = Dictionary(knownLists.map { ($0.entity?.id, $0) }) { first, _ in first }
        let now = environment.now
        return try entities.map { ownedEntity in
            let existingList = listsByEntityID[ownedEntity.id]
            let kind = pattern.source.kind
            let entity = ownedEntity.makeEntity(ownedBy: owner)
            let listID = try writer.trackList(kind: kind, entity: entity, origin: nil, at: now)
            if existingList == nil {
                try writer.setParentSubscription(of: listID, to: pattern.id)
                if pattern.syncedAt != nil {
                    environment.onEvent(.notice(.listDiscovered(Source(kind: kind, target: entity.name))))
                }
            }
            if let visibility, existingList?.visibility.map({ $0 < visibility }) ?? true {
                try writer.setVisibility(of: listID, to: visibility)
            }
            return ExpandedList(listID: listID, nodeID: ownedEntity.nodeID)
        }
    }

    /// Retires `missingLists`, except those that may only be hidden from this token, which are recorded as failures.
    /// - Returns: The teams that are yet to be retired, and the repositories that are also tracked by name. Those may
    /// have become private, so they are detached from the pattern and still synced.
    private func handleMissingLists(
        _ missingLists: [TrackedList], knownCount: Int, visibility: OrganizationVisibility?,
        with writer: Writer
    ) throws -> Expansion {
        let isNamedRepository = { (list: TrackedList) in list.origin != nil && visibility == nil }
        let namedLists = missingLists.filter(isNamedRepository)
        for list in namedLists { try writer.setParentSubscription(of: list.id, to: nil) }

        let missingLists = missingLists.filter { !isNamedRepository($0) }
        let hiddenLists = try Reconciler.findPossiblyHiddenLists(
            among: missingLists, knownCount: knownCount, visibility: visibility
        ) {
            try writer.reader.fetchSyncRecord(of: $0.id).credentialKey == api.credentialKey
        }
        let retainedIDs = Set(environment.settings.acceptsDepartures ? [] : hiddenLists.map(\.id))
        var expansion = Expansion(lists: namedLists.map { ExpandedList(listID: $0.id) })
        for list in missingLists {
            if retainedIDs.contains(list.id) {
                try failureRecorder.recordFailure(of: list, problem: .possiblyHidden)
            } else if list.source.kind == .team {
                expansion.missingTeams.append(list)
            } else {
                try writer.retireList(list.id, at: environment.now)
                environment.onEvent(.notice(.sourceRetired(list.source)))
            }
        }
        return expansion
    }

    private static func filterLists(_ lists: [TrackedList], missingFrom pages: [CachedPage<OwnedEntity>])
        -> [TrackedList]
    {
        let entityIDs = Set(pages.flatMap(\.items).map(\.id))
        return lists.filter { !entityIDs.contains($0.entity?.id ?? 0) }
    }
}
