import Model
import Queries
import Query
import Store

/// A real cache in a temporary directory, which tests populate through the same writes as a sync.
package struct CacheFixture {
    package let directory: TemporaryDirectory
    package let cache: CacheFile

    package init(_ accounts: [Account] = []) throws {
        directory = try TemporaryDirectory()
        cache = try CacheFile.openForWriting(at: directory["cache.db"])
        if !accounts.isEmpty { try addAccounts(accounts, to: "org:acme") }
    }

    /// A reader outside any transaction. Each query reads the latest commit, so two queries may read different
    /// snapshots.
    package var reader: Reader { WriteBatch(cache).reader }

    /// Adds `accounts` with their profiles. The first call for `source` is its baseline; later calls record `joined`
    /// changes.
    package func addAccounts(
        _ accounts: [Account], to source: String, roles: [Int: Role] = [:], at timestamp: Timestamp = .sample
    ) throws {
        let members = accounts.map {
            Member(identity: $0.identity, attributes: MembershipAttributes(role: roles[$0.id]))
        }
        try addMembers(members, to: source, at: timestamp)
        try cache.write { writer in
            for account in accounts where account.syncedAt != nil {
                let fetchedProfile = FetchedProfile(
                    identity: account.identity, profile: account.profile, apiLevel: .graphQLExtras)
                try writer.saveProfile(.found(fetchedProfile), of: account.id, requestedAt: timestamp, at: timestamp)
            }
        }
    }

    /// Adds `members` with their membership attributes but without profiles.
    package func addMembers(_ members: [Member], to source: String, at timestamp: Timestamp = .sample) throws {
        try updateList(source) { writer, list in
            let addedIDs = try writer.addMembers(members, to: list, at: timestamp).addedIDs
            for id in addedIDs where list.watchedSince != nil {
                try writer.recordMembershipChange(.joined, of: id, in: list.id, at: timestamp)
            }
            let storedRoles = try writer.reader.fetchRolesByAccountID(in: list.id)
            for member in members {
                let id = member.identity.id
                guard let role = member.attributes.role, let oldRole = storedRoles[id], oldRole != role else {
                    continue
                }
                try writer.setRole(of: id, in: list, to: role, scanStartedAt: timestamp, at: timestamp)
                try writer.recordChange(
                    .changed, of: id, in: list.id, field: .role, oldValue: oldRole?.rawValue, newValue: role.rawValue,
                    at: timestamp)
            }
            try writer.markWatched(list.id, at: timestamp)
            try writer.markSynced(list.id, note: nil, credentialKey: nil, at: timestamp)
        }
    }

    package func removeMembers(_ ids: [Int], from source: String, at timestamp: Timestamp = .sample) throws {
        try updateList(source) { writer, list in
            for id in ids {
                try writer.recordMembershipChange(.left, of: id, in: list.id, at: timestamp)
                try writer.removeMember(id, from: list.id, reason: .left, at: timestamp)
            }
        }
    }

    /// Stores the team `name` (`ORG/SLUG`) as if `team:ORG/*` had discovered it with an owner's token.
    package func setTeam(_ name: String, parent: String? = nil, isSecret: Bool = false) throws {
        let parentID = try parent.map { try findOrCreateTeamID(named: $0) }
        try updateList("team:" + name) { writer, list in
            var entity = SourceEntity(id: list.entity?.id ?? 700 + list.id, ownerID: 2, name: name)
            entity.parentTeamID = parentID
            entity.isSecret = isSecret
            _ = try writer.bindEntity(of: list, to: entity, at: .sample)
            let subscriptionID = try writer.addSubscription(
                for: Source(kind: .team, target: list.source.owner + "/*"), origin: .user)
            try writer.markExpanded(subscriptionID, pages: [], visibility: .owner, at: .sample)
            try writer.setParentSubscription(of: list.id, to: subscriptionID)
            try writer.setOrigin(of: list.id, to: nil)
        }
    }

    /// Stores the team grants of the repository in `source`. The keys of `roles` are team slugs.
    package func setGrants(_ roles: [String: Role], on source: String) throws {
        let owner = try Source(parsing: source).owner
        let grants = try roles.map {
            TeamGrant(teamID: try findOrCreateTeamID(named: "\(owner)/\($0)"), slug: $0, role: $1)
        }
        try updateList(source) { try $0.saveGrantPages([CachedPage(items: grants)], of: $1.id) }
    }

    /// Simulates an account that GitHub no longer returns: removes the account from every list and marks it as gone.
    package func markAccountGone(_ id: Int, at timestamp: Timestamp = .sample) throws {
        try cache.write { writer in
            try writer.saveProfile(.notFound, of: id, requestedAt: timestamp, at: timestamp)
            for list in try writer.reader.fetchLists() {
                try writer.removeMember(id, from: list.id, reason: .accountNotFound, at: timestamp)
            }
            try writer.markGone(id, at: timestamp)
        }
    }

    package func retireSource(_ source: String, at timestamp: Timestamp = .sample) throws {
        try updateList(source) { try $0.retireList($1.id, at: timestamp) }
    }

    /// Runs `body` in a write transaction with the list of `source`, which is tracked first if needed.
    package func updateList(_ source: String, _ body: (Writer, TrackedList) throws -> Void) throws {
        try cache.write { writer in
            let source = try Source(parsing: source)
            let id = try writer.reader.findList(named: source)?.id ?? writer.trackSource(source, origin: .user)
            if let list = try writer.reader.findList(id: id) { try body(writer, list) }
        }
    }

    private func findOrCreateTeamID(named name: String) throws -> Int {
        let source = Source(kind: .team, target: name)
        if try reader.findList(named: source)?.entity == nil { try setTeam(name) }
        return try reader.findList(named: source)?.entity?.id ?? 0
    }

    package func runSearch(
        _ terms: String = "", grouping: Grouping? = .ungrouped, sort: SortField? = nil, isReversed: Bool = false
    ) throws -> SearchResults {
        let request = SearchRequest(
            query: try Query(parsing: [terms]), grouping: grouping, sort: sort, isReversed: isReversed)
        return try QueryService(reader, at: .sample).search(request, groupLimit: 2)
    }

    package func searchLogins(_ terms: String) throws -> [String] {
        var logins: [String] = []
        try runSearch(terms).forEachID(limit: nil) { logins.append(try reader.findAccount(id: $0)?.login ?? "") }
        return logins
    }
}
