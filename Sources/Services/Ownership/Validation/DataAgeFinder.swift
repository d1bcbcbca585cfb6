import Model
import Store

/// Finds the time at which the cached data behind a validation result was synced.
struct DataAgeFinder {
    private let reader: Reader
    private let lookupResult: HandleLookupResult?
    private let syncTimesByListID: [Int: Timestamp]
    /// The oldest sync among the required lists. Absence from all of them depends on every one.
    private let oldestListSync: Timestamp?
    private let oldestRepositorySync: Timestamp?

    init(reader: Reader, scope: CheckScope, lookupResult: HandleLookupResult?) {
        self.reader = reader
        self.lookupResult = lookupResult
        let syncTimes = scope.lists.compactMap { list in list.syncedAt.map { (list.id, $0) } }
        syncTimesByListID = Dictionary(syncTimes, uniquingKeysWith: min)
        oldestListSync = syncTimesByListID.values.min()
        oldestRepositorySync = scope.collaboratorLists.compactMap(\.syncedAt).min()
    }

    /// Returns the oldest sync that `result` depends on. Returns nil if all of its data was just fetched, or if it
    /// reports a recorded event, such as a deletion, which later syncs would not revise.
    func findSyncTime(of result: ValidationResult, for handle: Handle) throws -> Timestamp? {
        let syncTimes: [Timestamp?]
        switch (result.status, handle.teamSource) {
        case (.problem(.outside), nil), (.problem(.noAccess), nil): syncTimes = [oldestListSync]
        case (.problem(.noAccess), _): syncTimes = [oldestRepositorySync]
        case (.problem(.missing), let team?), (.problem(.secretTeam), let team?):
            syncTimes = [try findSyncTime(ofTeam: team)]
        case (.valid, let team?), (.problem(.renamed), let team?):
            syncTimes = [try findSyncTime(ofTeam: team), oldestRepositorySync]
        case (.valid, nil), (.problem(.renamed), nil), (.problem(.reassigned), nil):
            syncTimes = try result.accountID.map { try findSyncTimes(ofAccount: $0, usage: handle.usage) } ?? []
        default: syncTimes = []
        }
        return syncTimes.compactMap(\.self).min()
    }

    private func findSyncTimes(ofAccount id: Int, usage: Handle.Usage) throws -> [Timestamp?] {
        // After a lookup, a result has an account ID only if the lookup returned that account.
        let profileSync = lookupResult == nil ? try reader.fetchProfileAge(of: id).oldestCheckedAt : nil
        guard usage != .emeritus, !syncTimesByListID.isEmpty else { return [profileSync] }
        // Membership in any one required list is sufficient, so the most recently synced one counts.
        let membershipSync = try reader.fetchRolesByListID(of: id).keys.compactMap { syncTimesByListID[$0] }.max()
        return [profileSync, membershipSync]
    }

    private func findSyncTime(ofTeam team: Source) throws -> Timestamp? {
        guard lookupResult?.teamsByOrganization[team.owner.lowercased()] == nil else { return nil }
        let pattern = try reader.findSubscription(named: team.ownerPattern)
        return [try reader.findList(named: team)?.syncedAt, pattern?.syncedAt].compactMap(\.self).max()
    }
}
