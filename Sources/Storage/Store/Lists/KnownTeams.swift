import Model
import SQLite

extension Reader {
    /// Returns the IDs of the teams that the pattern's listings have contained, from its first listing by a token that
    /// sees every team. Any other team was created after that listing. Returns nil if there was no such listing.
    package func fetchKnownTeamIDs(of subscription: Subscription) throws -> Set<Int>? {
        try database.fetchFirst("SELECT known_team_ids FROM subscriptions WHERE id = ?", [subscription.id]) {
            try $0.decodeJSON("known_team_ids")
        } ?? nil
    }
}

extension Writer {
    /// Tracks a newly created team with an empty baseline, so that all of its members are recorded as `joined`.
    package func trackCreatedTeam(_ team: SourceEntity, at timestamp: Timestamp) throws {
        let listID = try trackList(kind: .team, entity: team, origin: nil, at: timestamp)
        try setState(of: listID, to: .watching(unverifiedKeyRanges: []))
        try markWatched(listID, at: timestamp)
        try database.execute("UPDATE lists SET is_tracked_since_creation = 1 WHERE id = ?", [listID])
    }

    package func saveKnownTeamIDs(_ teamIDs: Set<Int>, of subscription: Subscription) throws {
        try database.execute(
            "UPDATE subscriptions SET known_team_ids = ? WHERE id = ?", [teamIDs.sorted().jsonArray, subscription.id])
    }
}
