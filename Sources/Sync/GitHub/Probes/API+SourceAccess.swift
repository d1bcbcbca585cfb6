import Model

/// The first page of a tracked list, on which assumptions are tested.
package struct ListSample: Sendable {
    /// The list, with the entity that GitHub returned for it just before `fetchedPage`.
    let list: TrackedList
    let fetchedPage: FetchedPage
    /// The token's visibility of the organization, if the list's members depend on it.
    var visibility: OrganizationVisibility?

    var kind: Source.Kind { list.source.kind }
    var accountIDs: [Int] { fetchedPage.page.accountIDs }
    var isWholeList: Bool { !fetchedPage.page.hasNextPage }
}

extension API {
    /// Requests the first page of `list`. The sample is nil if the request failed or the list has no pages.
    package func probeAccess(to list: TrackedList) async throws -> (access: SourceAccess, sample: ListSample?) {
        var access = SourceAccess(list.source)
        let isRepository = list.source.kind.traits.targetKind == .repository
        access.hasPrivateName = isRepository || list.source.kind == .team && list.entity?.isSecret != false
        do {
            if isRepository { access.hasPrivateName = try await isPrivateRepository(list.source) }
            guard list.source.kind != .user else {
                _ = try await fetchEntity(of: list.source, cachedEntity: list.entity)
                access.itemCount = 1
                return (access, nil)
            }
            let sample = try await fetchSample(of: list)
            if list.source.kind == .team { access.hasPrivateName = sample.list.entity?.isSecret != false }
            access.itemCount = sample.accountIDs.count
            access.hasNextPage = !sample.isWholeList
            access.visibility = sample.visibility
            return (access, sample)
        } catch let failure as RequestFailure {
            access.failure = failure
            return (access, nil)
        }
    }

    /// Lists the teams or repositories that `pattern` matches.
    package func probeAccess(to pattern: Subscription) async throws -> SourceAccess {
        var access = SourceAccess(pattern.source)
        let kind = pattern.source.kind.traits.targetKind
        do {
            let ownerSource = Source(kind: kind == .team ? .org : .user, target: pattern.source.owner)
            let owner = try await fetchEntity(of: ownerSource, cachedEntity: pattern.owner)
            access.itemCount = try await fetchOwnedEntities(kind, ownedBy: owner, cachedPages: []).flatMap(\.items)
                .count
            if kind == .team { access.visibility = try await fetchVisibility(of: owner.name) }
        } catch let failure as RequestFailure {
            access.failure = failure
        }
        return access
    }

    func fetchSample(of trackedList: TrackedList) async throws -> ListSample {
        var list = trackedList
        let traits = list.source.kind.traits
        if traits.recordsMembershipChanges {
            // A 304 response would not refresh the member count.
            list.entity?.etag = nil
            let entity = try await fetchEntity(of: list.source, cachedEntity: list.entity)
            list.entity = entity
            list.source = Source(kind: list.source.kind, target: entity.name)
        }
        let fetchedPage = try await fetchPage(1, of: list, afterID: 0, etag: nil) ?? FetchedPage()
        var sample = ListSample(list: list, fetchedPage: fetchedPage)
        if traits.dependsOnVisibility { sample.visibility = try await fetchOwnerVisibility(of: list.source) }
        return sample
    }

    private func isPrivateRepository(_ source: Source) async throws -> Bool {
        struct Body: Decodable { let `private`: Bool? }
        let url = endpoint.makeURL(SourceTraits.TargetKind.repository.path(named: source.target))
        return try await send(Call(url: url)) { response, _ in try response.decode(Body.self).private ?? true }
    }
}
