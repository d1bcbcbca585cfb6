import Model
import SQLite

extension Reader {
    /// Returns the lists in the order in which they were first tracked.
    package func fetchLists(includingRetired: Bool = false) throws -> [TrackedList] {
        try fetchLists(where: "? OR l.retired_at IS NULL", [includingRetired])
    }

    package func findList(id: Int) throws -> TrackedList? { try fetchLists(where: "l.id = ?", [id]).first }

    /// Returns the list whose current or former name is `source`. Returns a retired list only if no active list
    /// matches.
    package func findList(named source: Source) throws -> TrackedList? {
        let kind = source.kind.rawValue
        if source.isCurrentUser {
            return try fetchCurrentUserID().flatMap { try findList(kind: source.kind, entityID: $0) }
        }
        let currentNameMatches = try fetchLists(where: "l.kind = ? AND l.subject = ?", [kind, source.target])
        let formerNameMatches = try fetchLists(
            where: "l.id IN (SELECT list_id FROM aliases WHERE subject = ?) AND +l.kind = ?", [source.target, kind])
        let candidates = currentNameMatches.reversed() + formerNameMatches
        return candidates.first { $0.retiredAt == nil } ?? candidates.first
    }

    package func findList(kind: Source.Kind, entityID: Int) throws -> TrackedList? {
        try fetchLists(where: "l.subject_id = ? AND +l.kind = ?", [entityID, kind.rawValue]).first
    }

    /// Returns the lists that a name or pattern refers to. Throws if there are none, unless `source` is a subscribed
    /// pattern that has no matches yet.
    package func resolveLists(matching source: Source, includingRetired: Bool = false) throws -> [TrackedList] {
        let subscription = source.isPattern ? try findSubscription(named: source) : nil
        let matchingLists: [TrackedList]
        if source.isPattern {
            matchingLists = try fetchLists(matchingPattern: subscription?.source ?? source)
        } else {
            matchingLists = try findList(named: source).map { [$0] } ?? []
        }
        let selectedLists = matchingLists.filter { includingRetired || $0.retiredAt == nil }
        guard selectedLists.isEmpty && subscription == nil else { return selectedLists }
        if let list = matchingLists.first, let retiredAt = list.retiredAt {
            throw CacheError.sourceRetired(list.source, at: retiredAt)
        }
        throw try makeNotTrackedError(for: source)
    }

    /// Returns the error for an untracked `source`, with the tracked sources as suggestions.
    package func makeNotTrackedError(for source: Source) throws -> CacheError {
        .sourceNotTracked(source, trackedSources: try fetchLists().map(\.source) + fetchSubscriptions().map(\.source))
    }

    package func countDistinctMembers(ofLists listIDs: [Int]) throws -> Int {
        let sql = "SELECT count(DISTINCT account_id) FROM members WHERE list_id IN (SELECT value FROM json_each(?))"
        return try database.fetchInteger(sql, [listIDs.jsonArray])
    }

    /// Returns the tracked sources whose current or former owner name is in `logins`, which must be lowercase.
    package func fetchSources(namedAfter logins: Set<String>) throws -> [Source] {
        try database.fetchAll(
            """
            SELECT kind, subject, subject AS name FROM lists WHERE pattern_id IS NULL
            UNION SELECT kind, l.subject, a.subject FROM aliases a JOIN lists l ON l.id = list_id WHERE pattern_id IS NULL
            UNION SELECT kind, subject, subject FROM subscriptions UNION SELECT kind, subject, first_subject FROM subscriptions
            """
        ) { try (source: $0.decodeSource(), name: $0.text("name")) }
        .filter { logins.contains($0.name.prefix { $0 != "/" }.lowercased()) }.map(\.source)
    }

    /// Returns the lists that the account is or was a member of.
    package func fetchLists(withCurrentOrFormerMember accountID: Int) throws -> [TrackedList] {
        try fetchLists(where: "l.id IN (SELECT list_id FROM intervals WHERE account_id = ?)", [accountID])
    }

    /// Returns the lists that the pattern of `subscription` discovered, including retired lists.
    package func fetchLists(discoveredBy subscription: Subscription) throws -> [TrackedList] {
        try fetchLists(where: "l.pattern_id = ?", [subscription.id])
    }

    /// Returns the teams with direct access to the repository of a collaborators `list`, or nil if the grants are
    /// unknown.
    package func fetchTeamGrants(of list: TrackedList) throws -> [TeamGrant]? {
        try fetchSyncRecord(of: list.id).grantPages?.flatMap(\.items)
    }

    package func fetchSubscriptions() throws -> [Subscription] { try fetchSubscriptions(where: "1") }

    /// Returns the subscription whose current target (`subject`) or original target (`first_subject`) matches `source`.
    package func findSubscription(named source: Source) throws -> Subscription? {
        try fetchSubscriptions(
            where: "kind = ? AND ? IN (subject, first_subject)", [source.kind.rawValue, source.target]
        )
        .first
    }

    /// Returns the account that `@me` resolves to: the owner of the token that last synced a `@me` source.
    package func fetchCurrentUserID() throws -> Int? {
        try fetchInteger(for: .currentUserID)
    }

    /// Returns the time of the most recent complete scan of any list.
    package func fetchLastSyncTimestamp() throws -> Timestamp? {
        try database.fetchFirst("SELECT max(synced_at) AS last_synced_at FROM lists") {
            try $0.optionalTimestamp("last_synced_at")
        } ?? nil
    }

    private func fetchLists(matchingPattern pattern: Source) throws -> [TrackedList] {
        // A valid pattern contains no GLOB metacharacter other than `*`.
        try fetchLists(
            where: "l.kind = ? AND lower(l.subject) GLOB ?", [pattern.kind.rawValue, pattern.target.lowercased()])
    }

    /// Returns the lists that satisfy the SQL `condition`, in which the alias of the `lists` table is `l`.
    func fetchLists(where condition: String, _ arguments: [any Bindable] = []) throws -> [TrackedList] {
        try database.fetchAll(
            """
            SELECT l.id, l.kind, l.subject, l.subject_id, l.owner_id, l.advertised_count, l.subject_etag,
                l.parent_team_id, l.is_secret, l.origin, p.kind AS pattern_kind, p.subject AS pattern_target,
                l.member_count, l.view, l.watched_since, l.is_tracked_since_creation, l.synced_at, l.retired_at,
                l.problem, l.note
            FROM lists l LEFT JOIN subscriptions p ON p.id = l.pattern_id WHERE \(condition) ORDER BY l.id
            """, arguments
        ) { try TrackedList(&$0) }
    }

    func fetchSubscriptions(where condition: String, _ arguments: [any Bindable] = []) throws -> [Subscription] {
        try database.fetchAll(
            """
            SELECT id, kind, subject, owner_id, owner_etag, origin, view, synced_at, problem FROM subscriptions
            WHERE \(condition) ORDER BY id
            """, arguments
        ) { try Subscription(&$0) }
    }
}

extension TrackedList {
    /// Decodes a row of `lists`. The column `subject` is the source's target, `subject_id` and `subject_etag` belong to
    /// `entity`, `advertised_count` is `reportedMemberCount`, and `view` is `visibility`.
    fileprivate init(_ row: inout Row) throws {
        try self.init(id: row.integer("id"), source: row.decodeSource())
        if let entityID = try row.optionalInteger("subject_id") {
            var entity = try SourceEntity(
                id: entityID, ownerID: row.optionalInteger("owner_id"), name: source.target,
                reportedMemberCount: row.optionalInteger("advertised_count"), etag: row.optionalText("subject_etag"))
            entity.parentTeamID = try row.optionalInteger("parent_team_id")
            entity.isSecret = try row.flag("is_secret")
            self.entity = entity
        }
        origin = try row.decodeOptionalEnum("origin")
        parentPattern = try row.decodeOptionalSource(kindColumn: "pattern_kind", targetColumn: "pattern_target")
        memberCount = try row.integer("member_count")
        visibility = try row.decodeOptionalEnum("view")
        watchedSince = try row.optionalTimestamp("watched_since")
        isTrackedSinceCreation = try row.flag("is_tracked_since_creation")
        syncedAt = try row.optionalTimestamp("synced_at")
        retiredAt = try row.optionalTimestamp("retired_at")
        problem = try row.decodeJSON("problem", fallback: .unspecified)
        note = try row.decodeOptionalEnum("note")
    }
}

extension Subscription {
    /// Decodes a row of `subscriptions`. The column `subject` is the source's target, and `view` is `visibility`.
    fileprivate init(_ row: inout Row) throws {
        try self.init(id: row.integer("id"), source: row.decodeSource())
        if let ownerID = try row.optionalInteger("owner_id") {
            owner = try SourceEntity(id: ownerID, name: source.owner, etag: row.optionalText("owner_etag"))
        }
        origin = try row.decodeEnum("origin")
        visibility = try row.decodeOptionalEnum("view")
        syncedAt = try row.optionalTimestamp("synced_at")
        problem = try row.decodeJSON("problem", fallback: .unspecified)
    }
}
