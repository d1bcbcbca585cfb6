import Concurrency
import GitHub
import Model
import Store

/// Refreshes the statuses of the organization and team members whose profiles the pass did not fetch, because `is:busy`
/// must be current when profiles are not due. A status that cannot be fetched becomes unknown.
@SyncActor final class StatusSync {
    private static let maxPageSize = 100
    private static let minPageSize = 25
    /// At most this many users are requested by ID in a pass, which costs 50 points.
    private static let maxRequestedUserCount = 5000

    private let environment: PassEnvironment
    /// The size is halved after each transient failure, because GitHub aborts a slow query.
    private var pageSize = maxPageSize
    /// The statuses that `prefetchStatuses` received, by list ID and then by account ID.
    private var prefetchedStatuses: [Int: [Int: UserStatus]] = [:]

    init(environment: PassEnvironment) { self.environment = environment }

    /// Requests the statuses that `run` will need for the organizations among `lists`, so that these sequential requests
    /// overlap with the rest of the pass. Profiles that were synced before `cutoff` get their status with the profile.
    func prefetchStatuses(of lists: [TrackedList], cutoff: Timestamp) async throws {
        guard environment.settings.canUseGraphQL else { return }
        for list in lists where list.source.kind == .org && list.isComplete {
            let dueCount = try environment.reader.fetchUserNodeIDs(inLists: [list.id], syncedBefore: cutoff).count
            guard try fetchStaleNodeIDs(in: [list]).count - dueCount > Self.maxPageSize else { continue }
            do {
                prefetchedStatuses[list.id] = try await fetchOrganizationStatuses(of: list)
            } catch let reason as StopReason where reason.retryAt != nil {
                // A rate limit must not cancel the lists. `run` repeats the request, and reports the rate limit.
                return
            }
        }
    }

    /// Refreshes the members of `listIDs`. If `usesBatches` is false, the pass has fallen back to REST.
    func run(listIDs: Set<Int>, usesBatches: Bool) async throws {
        guard environment.settings.canUseGraphQL else { return }
        let lists = try environment.reader.fetchLists().filter {
            listIDs.contains($0.id) && [.org, .team].contains($0.source.kind)
        }
        var pendingNodeIDs = try fetchStaleNodeIDs(in: lists)
        if usesBatches {
            // Only a complete list proves that the token can see the status of every member.
            for list in lists where list.source.kind == .org && list.isComplete {
                for id in try await refreshOrganization(list) { pendingNodeIDs[id] = nil }
            }
            for id in try await refreshUsers(pendingNodeIDs) { pendingNodeIDs[id] = nil }
        }
        guard !pendingNodeIDs.isEmpty else { return }
        try environment.write { try $0.clearAvailability(of: Array(pendingNodeIDs.keys)) }
        environment.onEvent(.notice(.statusesUnavailable))
    }

    private func fetchStaleNodeIDs(in lists: [TrackedList]) throws -> [Int: String] {
        try environment.reader.fetchUserNodeIDs(inLists: lists.map(\.id), syncedBefore: environment.clock.startTime)
    }

    /// Stores the statuses of the organization's members, and returns the IDs of the refreshed members. Returns no IDs
    /// if a request fails, or if a single request by ID is sufficient.
    private func refreshOrganization(_ list: TrackedList) async throws -> [Int] {
        let staleIDs = Array(try fetchStaleNodeIDs(in: [list]).keys)
        guard staleIDs.count > Self.maxPageSize else { return [] }
        var statuses = prefetchedStatuses[list.id]
        if statuses == nil { statuses = try await fetchOrganizationStatuses(of: list) }
        guard let statuses else { return [] }
        try environment.write { writer in
            for id in staleIDs { try writer.saveStatus(statuses[id] ?? UserStatus(), of: id) }
        }
        return staleIDs
    }

    /// Pages through the statuses that the members have set. Returns them by account ID, or nil if a request fails.
    private func fetchOrganizationStatuses(of list: TrackedList) async throws -> [Int: UserStatus]? {
        var statuses: [Int: UserStatus] = [:]
        var cursor: String?
        // The bound ends the loop if the server's cursors repeat.
        for _ in 0...(list.memberCount / Self.minPageSize) {
            let page = try await sendAdaptively {
                try await environment.api.fetchMemberStatuses(of: list.source.owner, after: cursor, pageSize: pageSize)
            }
            guard let page else { return nil }
            statuses.merge(page.statusesByAccountID) { $1 }
            cursor = page.nextCursor
            if cursor == nil { return statuses }
        }
        return nil
    }

    /// Requests the users in `nodeIDsByAccountID` in batches, and returns the IDs of the refreshed users.
    private func refreshUsers(_ nodeIDsByAccountID: [Int: String]) async throws -> [Int] {
        var remainingNodeIDs = nodeIDsByAccountID.sorted { $0.key < $1.key }.map(\.value).prefix(
            Self.maxRequestedUserCount)
        var refreshedIDs: [Int] = []
        while !remainingNodeIDs.isEmpty {
            let statuses = try await sendAdaptively {
                try await environment.api.fetchStatuses(nodeIDs: Array(remainingNodeIDs.prefix(pageSize)))
            }
            guard let statuses else { break }
            remainingNodeIDs = remainingNodeIDs.dropFirst(pageSize)
            try environment.write { writer in
                for (id, status) in statuses { try writer.saveStatus(status, of: id) }
            }
            refreshedIDs += statuses.keys
        }
        return refreshedIDs
    }

    /// Repeats `request` with a smaller `pageSize` after each transient failure. Returns nil if no size succeeds.
    private func sendAdaptively<Value>(_ request: () async throws -> Value) async throws -> Value? {
        while true {
            do {
                return try await request()
            } catch let failure as RequestFailure {
                guard !failure.isPermanent, pageSize > Self.minPageSize else { return nil }
                pageSize /= 2
            }
        }
    }
}
