import Concurrency
import GitHub
import Model

/// Resolves logins, account IDs and teams against GitHub: in GraphQL batches where possible, otherwise over REST.
/// An item whose request fails is omitted from `lookupResult`.
@SyncActor final class HandleLookup {
    private(set) var lookupResult: HandleLookupResult = HandleLookupResult()
    private let api: API
    private let usesGraphQL: Bool
    private let batchSizer: AdaptiveBatchSizer

    init(api: API, usesGraphQL: Bool, onEvent: @escaping @SyncActor (SyncEvent) -> Void) {
        self.api = api
        self.usesGraphQL = usesGraphQL
        batchSizer = AdaptiveBatchSizer(of: .logins, maxSize: 100, onEvent: onEvent)
    }

    /// Fills `lookupResult`. Returns the rate limit that left some items unresolved, if any.
    func run(logins: [String], ids: [Int], organizations: [String]) async throws -> StopReason? {
        let logins = Set(logins.map { $0.lowercased() }.filter(Login.isValid)).sorted()
        // GraphQL cannot resolve bot logins.
        var batchableLogins = logins.filter { usesGraphQL && !$0.hasSuffix("[bot]") }[...]
        _ = try await runJobs {
            defer { batchableLogins = batchableLogins.dropFirst(batchSizer.batchSize) }
            return batchableLogins.isEmpty || !batchSizer.isEnabled
                ? nil : Array(batchableLogins.prefix(batchSizer.batchSize))
        } perform: {
            try await self.resolveLogins(inBatch: $0)
        }

        var remainingLogins = logins.filter { lookupResult.accountsByLogin.index(forKey: $0) == nil }[...]
        let loginStopReason = try await runJobs(
            next: { remainingLogins.popFirst() }, perform: { try await self.resolveAccount(login: $0) })
        for case let identity? in lookupResult.accountsByLogin.values {
            lookupResult.accountsByID[identity.id] = identity
        }
        var remainingIDs = Set(ids).filter { lookupResult.accountsByID.index(forKey: $0) == nil }.sorted()[...]
        let idStopReason = try await runJobs(
            next: { remainingIDs.popFirst() }, perform: { try await self.resolveAccount(id: $0) })
        var remainingOrganizations = Set(organizations.map { $0.lowercased() }.filter(Login.isValid)).sorted()[...]
        let teamStopReason = try await runJobs(
            next: { remainingOrganizations.popFirst() }, perform: { try await self.fetchTeams(of: $0) })
        return loginStopReason ?? idStopReason ?? teamStopReason
    }

    /// Runs the jobs from `next` concurrently. Returns the rate limit that stopped them, if any.
    private func runJobs<Job: Sendable>(
        next: @SyncActor () -> Job?, perform: @escaping @SyncActor (Job) async throws -> Void
    ) async throws -> StopReason? {
        let pool = WorkerPool()
        pool.close()
        try await pool.run(maxConcurrency: API.maxConcurrentRequests, next: next) { job in
            // A failed item stays out of `lookupResult`, and the caller reports it as unverified.
            do { try await perform(job) } catch is RequestFailure {} catch is ListProblem {}
        }
        return pool.stopReason
    }

    private func resolveLogins(inBatch logins: [String]) async throws {
        let results = try await batchSizer.sendBatch(itemCount: logins.count) { maxAttempts in
            try await api.resolveLogins(logins, maxAttempts: maxAttempts)
        }
        for case (let login, let identity?) in zip(logins, results ?? []) {
            lookupResult.accountsByLogin[login] = .some(identity)
        }
    }

    private func resolveAccount(login: String) async throws {
        lookupResult.accountsByLogin[login] = .some(try await api.fetchProfile(login: login).identity)
    }

    private func resolveAccount(id: Int) async throws {
        lookupResult.accountsByID[id] = .some(try await api.fetchProfile(id: id).identity)
    }

    private func fetchTeams(of organization: String) async throws {
        guard api.credential != nil else { return }
        let owner = try await api.fetchEntity(of: Source(kind: .org, target: organization), cachedEntity: nil)
        let teams = try await api.fetchOwnedEntities(.team, ownedBy: owner, cachedPages: []).flatMap(\.items)
        let isComplete = try await api.fetchVisibility(of: owner.name) == .owner
        lookupResult.teamsByOrganization[organization] = TeamListing(
            teams: teams.map { $0.makeEntity(ownedBy: owner) }, isComplete: isComplete)
    }
}

extension ProfileFetchResult {
    fileprivate var identity: AccountIdentity? {
        if case .found(let fetchedProfile) = self { fetchedProfile.identity } else { nil }
    }
}
