import Concurrency
import GitHub
import Model
import Store

/// Resolves the single member of a `user:` list. Later passes refresh only the member's profile.
@SyncActor struct AccountListSync {
    let environment: PassEnvironment
    let profileQueue: ProfileQueue
    let profileSaver: ProfileSaver

    /// If `isExplicitlyNamed` is true, the login is resolved to its current holder, who is removed from the denylist.
    /// - Returns: The ID of the holder's list, which may differ from `list.id`, or nil if the account stays denylisted.
    func run(_ list: TrackedList, isExplicitlyNamed: Bool) async throws -> Int? {
        let hasMember = list.memberCount > 0
        let requestedAt = environment.clock.localTime
        var holderListID: Int? = list.id
        if !hasMember || isExplicitlyNamed {
            switch try await environment.api.fetchProfile(
                login: list.source.target, etag: hasMember ? list.entity?.etag : nil)
            {
            case .found(let fetchedProfile):
                holderListID = try bindAccount(
                    fetchedProfile, for: list, isExplicitlyNamed: isExplicitlyNamed, requestedAt: requestedAt)
            case .notFound where !hasMember: throw ListProblem.notFound
            case .notFound, .notModified: break
            }
        }
        try environment.write { writer in
            for listID in Set([list.id, holderListID].compactMap(\.self)) {
                try writer.markWatched(listID, at: environment.now)
                try writer.markSynced(
                    listID, note: nil, credentialKey: nil, at: environment.clock.correctTime(requestedAt))
            }
        }
        return holderListID
    }

    /// Adds the fetched account to its `user:` list. Returns the ID of that list, or nil if the account is denylisted.
    /// `requestedAt` is a local time.
    private func bindAccount(
        _ fetchedProfile: FetchedProfile, for list: TrackedList, isExplicitlyNamed: Bool, requestedAt: Timestamp
    ) throws -> Int? {
        let identity = fetchedProfile.identity
        let organizationSource = Source(kind: .org, target: identity.login)
        if try identity.isOrganization && environment.reader.findList(named: organizationSource) == nil {
            environment.onEvent(.notice(.loginIsOrganization(organizationSource)))
        }
        return try environment.write { writer in
            guard try isExplicitlyNamed || !writer.reader.isForgotten(identity.id) else {
                try writer.eraseList(list.id)
                return nil
            }
            try writer.removeFromDenylist(identity, at: environment.now)
            let entity = SourceEntity(id: identity.id, name: identity.login, etag: fetchedProfile.etag)
            let listID =
                list.entity == nil
                ? try writer.bindEntity(of: list, to: entity, at: environment.now)
                : try writer.trackList(kind: .user, entity: entity, origin: list.origin, at: environment.now)
            try writer.addMembers(
                [Member(identity: identity)], to: writer.reader.findList(id: listID) ?? list, at: environment.now)
            // GraphQL returns more fields, so the REST profile is stored only if no batch will fetch it. An account
            // that the list already refers to is queued like any other member.
            if profileQueue.usesBatches && identity.type == .user || list.entity?.id == identity.id {
                try profileQueue.enqueueProfiles([identity.id])
            } else {
                try profileSaver.saveProfiles([(identity.id, .found(fetchedProfile))], requestedAt: requestedAt)
            }
            return listID
        }
    }
}
