import Model
import Ownership
import Queries
import Store
import SyncEngine

/// GitHub's current responses for the handles of a check.
package struct HandleFetchResult: Sendable {
    package var lookupResult: HandleLookupResult = HandleLookupResult()
    package var listFailures: [ListFailure] = []
    /// The reason that the sync or the lookup is incomplete.
    package var problem: SyncProblem?

    package init() {}
}

extension SyncService {
    /// Syncs `sources`, then looks up `handles` on GitHub without storing the responses.
    package func fetchHandles(
        _ handles: Set<Handle>, sources: [Source], lockfile: HandleLockfile
    ) async throws -> HandleFetchResult {
        var result = HandleFetchResult()
        if !sources.isEmpty {
            let report = try await syncer.sync(sources, waitsForQuota: false)
            result.listFailures = report.listFailures
            if report.stopReason != nil || !report.listFailures.isEmpty { result.problem = report.problem }
            // A rate limit does not prevent the lookup, because the REST and GraphQL quotas are separate.
            if let stopReason = report.stopReason, stopReason.retryAt == nil { return result }
        }
        guard !handles.isEmpty else { return result }
        let (lookupResult, stopReason) = try await lookUpHandles(handles, lockfile: lockfile)
        result.lookupResult = lookupResult
        if let stopReason { result.problem = SyncProblem(stopReason: stopReason) }
        return result
    }

    /// Looks up `handles` by login. An account is requested by ID only if the lookup by login did not return it.
    private func lookUpHandles(
        _ handles: Set<Handle>, lockfile: HandleLockfile
    ) async throws -> (HandleLookupResult, StopReason?) {
        let logins = handles.filter { $0.teamSource == nil }.map(\.normalizedName)
        let loginResult = try await syncer.lookUpHandles(
            logins: logins, ids: [], teamsOf: findOrganizations(in: handles))
        var lookupResult = loginResult.lookup
        let ids = try syncer.cache.withQueryService {
            try $0.makeHandleValidator(lockfile: lockfile, lookupResult: lookupResult).findUnmatchedAccountIDs(
                for: handles)
        }
        guard loginResult.stopReason == nil, !ids.isEmpty else { return (lookupResult, loginResult.stopReason) }
        let idResult = try await syncer.lookUpHandles(logins: [], ids: ids, teamsOf: [])
        lookupResult.accountsByID.merge(idResult.lookup.accountsByID) { _, newer in newer }
        return (lookupResult, idResult.stopReason)
    }

    /// Returns the organizations of the team handles. In prose, `@scope/name` is usually a package, so it counts only
    /// if the cache tracks a source of that owner.
    private func findOrganizations(in handles: Set<Handle>) throws -> [String] {
        let trackedOwners = Set(try syncer.cache.read { try $0.fetchLists() }.map { $0.source.owner.lowercased() })
        return handles.compactMap { handle in
            guard let owner = handle.teamSource?.owner else { return nil }
            return handle.usage != .possibleTeam || trackedOwners.contains(owner.lowercased()) ? owner : nil
        }
    }
}
