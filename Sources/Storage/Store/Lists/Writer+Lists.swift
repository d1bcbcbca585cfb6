import Model
import SQLite

extension Writer {
    /// Tracks `source` and returns its list ID. A former name still refers to the renamed list, so that a script or a
    /// service configuration never switches to a new holder of the name. `ignoresFormerNames` selects the new holder
    /// instead.
    @discardableResult
    package func trackSource(
        _ source: Source, origin: TrackedList.Origin, ignoresFormerNames: Bool = false
    ) throws -> Int {
        let existingList = try reader.findList(named: source)
        let isFormerName = existingList?.name.lowercased() != source.name.lowercased()
        guard let existingList, existingList.retiredAt == nil, !(ignoresFormerNames && isFormerName) else {
            return try insertList(source, origin: origin)
        }
        if origin != .builtInDefault { try setOrigin(of: existingList.id, to: origin) }
        return existingList.id
    }

    /// Returns the ID of the list of `kind` for `entity`, and creates the list if it does not exist.
    package func trackList(
        kind: Source.Kind, entity: SourceEntity, origin: TrackedList.Origin?, at timestamp: Timestamp
    ) throws -> Int {
        let existingList = try reader.findList(kind: kind, entityID: entity.id)
        let id = try existingList?.id ?? insertList(Source(kind: kind, target: entity.name), origin: origin)
        if let origin { try setOrigin(of: id, to: origin) }
        if existingList?.entity != entity || existingList?.retiredAt != nil {
            try updateEntity(of: id, to: entity, at: timestamp)
        }
        return id
    }

    /// Stores the GitHub IDs and the current name of `entity` in `list`, and returns the list's ID. If another list
    /// already tracks `entity`, `list` is merged into that list, whose ID is returned.
    package func bindEntity(of list: TrackedList, to entity: SourceEntity, at timestamp: Timestamp) throws -> Int {
        guard let existingList = try reader.findList(kind: list.source.kind, entityID: entity.id),
            existingList.id != list.id
        else {
            try updateEntity(of: list.id, to: entity, at: timestamp)
            return list.id
        }
        try database.execute("DELETE FROM lists WHERE id = ?", [list.id])
        if let origin = list.origin { try setOrigin(of: existingList.id, to: origin) }
        try updateEntity(of: existingList.id, to: entity, at: timestamp)
        if list.source.target.lowercased() != entity.name.lowercased() {
            try database.execute("INSERT INTO aliases VALUES (?, ?, NULL)", [list.source.target, existingList.id])
        }
        return existingList.id
    }

    /// Sets the list's origin. A `user` origin does not replace a `daemonSettings` origin (stored as `settings`), so
    /// the daemon's configuration keeps control of the list.
    package func setOrigin(of listID: Int, to origin: TrackedList.Origin?) throws {
        try database.execute(
            "UPDATE lists SET origin = iif(origin = 'settings' AND ?1 = 'user', origin, ?1) WHERE id = ?2",
            [origin?.rawValue, listID])
    }

    package func setParentSubscription(of listID: Int, to subscriptionID: Int?) throws {
        try database.execute("UPDATE lists SET pattern_id = ? WHERE id = ?", [subscriptionID, listID])
    }

    /// Stores `visibility` in the column `view`.
    package func setVisibility(of listID: Int, to visibility: OrganizationVisibility?) throws {
        try database.execute("UPDATE lists SET view = ? WHERE id = ?", [visibility?.rawValue, listID])
    }

    package func setState(of listID: Int, to state: ListState) throws {
        try database.execute("UPDATE lists SET state = ? WHERE id = ?", [encodeJSON(state), listID])
    }

    /// Records `timestamp` as the time from which the list's members are known, unless such a time is already stored.
    package func markWatched(_ listID: Int, at timestamp: Timestamp) throws {
        try database.execute(
            "UPDATE lists SET watched_since = ? WHERE id = ? AND watched_since IS NULL", [timestamp, listID])
    }

    /// Records a successful scan and clears the list's problem. `credentialKey` identifies the token that the scan used,
    /// and is stored in the column `credential`.
    package func markSynced(_ listID: Int, note: ListNote?, credentialKey: String?, at timestamp: Timestamp) throws {
        try updateGaps(of: listID, afterScanAt: timestamp, note: note)
        try database.execute(
            "UPDATE lists SET synced_at = ?, note = ?, credential = ?, problem = NULL WHERE id = ?",
            [timestamp, note?.rawValue, credentialKey, listID])
    }

    /// Records `problem`. The next scan starts at page 1, because only an interrupted scan is resumed.
    package func markListFailed(_ listID: Int, problem: ListProblem, at timestamp: Timestamp) throws {
        try openGap(problem.mayHideList ? .hidden : .failed, of: listID, at: timestamp)
        try database.execute("UPDATE lists SET problem = ?, next_page = 1 WHERE id = ?", [encodeJSON(problem), listID])
    }

    /// Stores the pages of an organization's owners or a team's maintainers in the column `leader_pages`.
    package func savePrivilegedMemberPages(_ pages: [CachedPage<Int>], of listID: Int) throws {
        try database.execute("UPDATE lists SET leader_pages = ? WHERE id = ?", [encodeJSON(pages), listID])
    }

    /// Stores the pages of the teams with access to a repository. `pages` is nil if the token has no permission to read
    /// the grants.
    package func saveGrantPages(_ pages: [CachedPage<TeamGrant>]?, of listID: Int) throws {
        try database.execute("UPDATE lists SET grant_pages = ? WHERE id = ?", [encodeJSON(pages), listID])
    }

    /// Marks the list as retired and closes all of its membership intervals. No changes are recorded in the history.
    package func retireList(_ listID: Int, at timestamp: Timestamp) throws {
        for id in try reader.fetchRolesByAccountID(in: listID).keys {
            try removeMember(id, from: listID, reason: .listRetired, at: timestamp)
        }
        try database.execute("DELETE FROM pages WHERE list_id = ?", [listID])
        try updateOpenGaps(of: listID, note: nil, at: timestamp)
        try database.execute(
            "UPDATE lists SET retired_at = ?, problem = NULL, next_page = 1 WHERE id = ?",
            [timestamp, listID])
    }

    private func insertList(_ source: Source, origin: TrackedList.Origin?) throws -> Int {
        try database.execute(
            "INSERT INTO lists (kind, subject, origin) VALUES (?, ?, ?)",
            [source.kind.rawValue, source.target, origin?.rawValue])
        return database.lastInsertedRowID
    }

    /// Stores `entity`, and reactivates the list with its last known members if it is retired. After a rename, the old
    /// name is added to `aliases`.
    private func updateEntity(of listID: Int, to entity: SourceEntity, at timestamp: Timestamp) throws {
        if let retiredAt = try reader.findList(id: listID)?.retiredAt {
            try openGap(.hidden, of: listID, at: retiredAt)
            try restoreRetiredMembers(of: listID)
        }
        try database.execute(
            "INSERT INTO aliases SELECT subject, id, iif(subject_id IS NULL, NULL, ?) FROM lists WHERE id = ? AND subject != ?",
            [timestamp, listID, entity.name])
        try database.execute(
            """
            UPDATE lists SET subject = ?, subject_id = ?, owner_id = ?, parent_team_id = ?, is_secret = ?,
                advertised_count = ?, subject_etag = ?, retired_at = NULL
            WHERE id = ?
            """,
            [
                entity.name, entity.id, entity.ownerID, entity.parentTeamID, entity.isSecret,
                entity.reportedMemberCount, entity.etag, listID,
            ])
    }
}
