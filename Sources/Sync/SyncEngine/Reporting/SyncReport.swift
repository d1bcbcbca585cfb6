import GitHub
import Model
import Store

/// The accumulated results of a sync.
package struct SyncReport: Sendable {
    /// Counts of profiles or avatars by outcome.
    package struct OutcomeCounts: Equatable, Sendable {
        package var newCount: Int = 0
        package var changedCount: Int = 0
        package var unchangedCount: Int = 0
        package var failedCount: Int = 0

        package var totalCount: Int { newCount + changedCount + unchangedCount + failedCount }

        mutating func recordOutcome(_ outcome: SaveOutcome) {
            switch outcome {
            case .new: newCount += 1
            case .changed: changedCount += 1
            case .unchanged: unchangedCount += 1
            }
        }
    }

    package var profiles: OutcomeCounts = OutcomeCounts()
    package var avatars: OutcomeCounts = OutcomeCounts()
    package var unavailableAvatarCounts: [AvatarFetchResult.AvatarUnavailableReason: Int] = [:]
    package var changeCounts: [Change.Kind: Int] = [:]
    /// The ID of the last history entry recorded before this sync.
    package var lastChangeIDBeforeSync: Int?
    /// The quota consumed: requests for REST, points for GraphQL.
    package var spentQuota: [RateLimitResource: Int] = [:]
    package var quotas: [RateLimitResource: Quota] = [:]
    package var listFailures: [ListFailure] = []
    /// The account and cause of the first profile or avatar failure.
    package var firstAccountFailure: (accountID: Int, failure: RequestFailure)?
    package var stopReason: StopReason?

    package init() {}

    package var isComplete: Bool {
        stopReason == nil && listFailures.isEmpty && profiles.failedCount + avatars.failedCount == 0
    }

    /// The errors that prevented the sync from completing, or nil if it is complete.
    package var problem: SyncProblem? {
        guard !isComplete else { return nil }
        var problem = SyncProblem(stopReason: stopReason)
        var itemFailures = ItemFailures(
            lists: listFailures, profileCount: profiles.failedCount, avatarCount: avatars.failedCount)
        itemFailures.firstAccountID = firstAccountFailure?.accountID
        itemFailures.firstRequestFailure = firstAccountFailure?.failure
        if !listFailures.isEmpty || profiles.failedCount + avatars.failedCount > 0 {
            problem.itemFailures = itemFailures
        }
        return problem
    }

    /// Whether the sync added or changed a profile, an avatar or a history entry.
    package var hasChanges: Bool {
        profiles.newCount + profiles.changedCount + avatars.newCount + avatars.changedCount > 0 || !changeCounts.isEmpty
    }
}
