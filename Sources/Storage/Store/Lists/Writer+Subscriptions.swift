import Model
import SQLite

extension Writer {
    /// Returns the ID of the new or existing subscription. An existing `daemonSettings` origin is kept.
    @discardableResult
    package func addSubscription(for source: Source, origin: TrackedList.Origin) throws -> Int {
        if let existingSubscription = try reader.findSubscription(named: source) {
            try database.execute(
                "UPDATE subscriptions SET origin = ? WHERE id = ? AND origin != 'settings'",
                [origin.rawValue, existingSubscription.id])
            return existingSubscription.id
        }
        try database.execute(
            "INSERT INTO subscriptions (kind, subject, first_subject, origin) VALUES (?1, ?2, ?2, ?3)",
            [source.kind.rawValue, source.target, origin.rawValue])
        let subscriptionID = database.lastInsertedRowID
        try updateGaps(ofPattern: subscriptionID, seesAllLists: false, at: Timestamp(milliseconds: 0))
        return subscriptionID
    }

    /// Stores the ID and the current name of the pattern's `owner`, and returns the updated subscription. If a
    /// subscription for `owner` already exists under a former name, that subscription replaces `subscription`.
    package func bindEntity(of subscription: Subscription, to owner: SourceEntity) throws -> Subscription {
        let kind = subscription.source.kind.rawValue
        let existingID = try reader.fetchSubscriptions(where: "kind = ? AND owner_id = ?", [kind, owner.id]).first?.id
        let subscriptionID = existingID ?? subscription.id
        if subscriptionID != subscription.id { try removeSubscription(subscription.id) }
        try database.execute(
            "UPDATE subscriptions SET subject = ?, owner_id = ?, owner_etag = ? WHERE id = ?",
            [owner.name + "/*", owner.id, owner.etag, subscriptionID])
        return try reader.fetchSubscriptions(where: "id = ?", [subscriptionID]).first ?? subscription
    }

    /// Records a successful expansion of the subscription into lists, and clears its problem. `visibility` is stored in
    /// the column `view`.
    package func markExpanded(
        _ subscriptionID: Int, pages: [CachedPage<OwnedEntity>]?, visibility: OrganizationVisibility?,
        at timestamp: Timestamp
    ) throws {
        try updateGaps(
            ofPattern: subscriptionID, seesAllLists: visibility == nil || visibility == .owner, at: timestamp)
        try database.execute(
            "UPDATE subscriptions SET pages = ?, view = ?, synced_at = ?, problem = NULL WHERE id = ?",
            [encodeJSON(pages), visibility?.rawValue, timestamp, subscriptionID])
    }

    /// Records `problem` for the subscription and for its active lists, because those lists are not scanned either.
    package func markSubscriptionFailed(_ subscriptionID: Int, problem: ListProblem, at timestamp: Timestamp) throws {
        try database.execute(
            "UPDATE subscriptions SET problem = ? WHERE id = ?", [encodeJSON(problem), subscriptionID])
        let listIDs = try database.fetchIntegers(
            "SELECT id FROM lists WHERE pattern_id = ? AND retired_at IS NULL", [subscriptionID])
        for listID in listIDs { try markListFailed(listID, problem: problem, at: timestamp) }
    }

    /// Deletes the subscription and keeps the lists that it discovered.
    package func removeSubscription(_ subscriptionID: Int) throws {
        try database.execute("UPDATE lists SET pattern_id = NULL WHERE pattern_id = ?", [subscriptionID])
        try database.execute("DELETE FROM pattern_gaps WHERE subscription_id = ?", [subscriptionID])
        try database.execute("DELETE FROM subscriptions WHERE id = ?", [subscriptionID])
    }
}
