import Concurrency
import GitHub
import Model
import Store

/// Refreshes profiles in GraphQL batches where possible, and otherwise with one conditional REST request each.
@SyncActor final class ProfileSync {
    private let environment: PassEnvironment
    private let queue: ProfileQueue
    private let saver: ProfileSaver
    private let recorder: ReportRecorder
    private let batchSizer: AdaptiveBatchSizer
    private var requestsExtraFields = true

    init(environment: PassEnvironment, queue: ProfileQueue, saver: ProfileSaver, recorder: ReportRecorder) {
        self.environment = environment
        self.queue = queue
        self.saver = saver
        self.recorder = recorder
        batchSizer = AdaptiveBatchSizer(of: .profiles, maxSize: 100, onEvent: environment.onEvent)
    }

    /// The number of IDs to pass to each `checkProfiles` call.
    var preferredBatchSize: Int { queue.usesBatches ? batchSizer.batchSize : 1 }

    func runBatchJobs() async throws {
        try await queue.runBatchJobs {
            batchSizer.batchSize
        } perform: {
            try await self.checkProfiles($0)
        }
    }

    func runSingleJobs() async throws {
        try await queue.runSingleJobs { try await self.checkProfiles($0) }
    }

    /// Fetches and stores the profiles of `ids`. Returns the IDs with a definite result: found, unchanged or not found.
    @discardableResult
    func checkProfiles(_ ids: [Int]) async throws -> [Int] {
        let jobs = try queue.readJobs(ids)
        return try await checkInBatches(jobs.filter { $0.nodeID != nil })
            + checkIndividually(jobs.filter { $0.nodeID == nil })
    }

    private func checkIndividually(_ jobs: [ProfileJob]) async throws -> [Int] {
        var checkedIDs: [Int] = []
        for job in jobs {
            let requestedAt = environment.clock.localTime
            do {
                let response = try await environment.api.fetchProfile(id: job.id, etag: job.etag)
                try saver.saveProfiles([(job.id, response)], requestedAt: requestedAt)
                checkedIDs.append(job.id)
            } catch let failure as RequestFailure {
                recorder.recordProfileFailure(failure, accountID: job.id)
            }
        }
        return checkedIDs
    }

    /// Retries the jobs without a result in smaller batches, and finally over REST.
    private func checkInBatches(_ jobs: [ProfileJob], isFirstAttempt: Bool = true) async throws -> [Int] {
        guard !jobs.isEmpty, queue.usesBatches else { return try await checkIndividually(jobs) }
        var checkedIDs = try await fetchAndSaveBatch(jobs, isFirstAttempt: isFirstAttempt)
        guard checkedIDs.count < jobs.count else { return checkedIDs }
        guard jobs.count > 1 else { return try await checkIndividually(jobs) }

        let remainingJobs = jobs.filter { !checkedIDs.contains($0.id) }
        // A batch that failed entirely is bisected, which isolates the account that causes the failure.
        let retryBatchSize = min(
            batchSizer.batchSize, checkedIDs.isEmpty ? (remainingJobs.count + 1) / 2 : remainingJobs.count)
        for startIndex in stride(from: 0, to: remainingJobs.count, by: retryBatchSize) {
            checkedIDs += try await checkInBatches(
                Array(remainingJobs[startIndex...].prefix(retryBatchSize)), isFirstAttempt: false)
        }
        return checkedIDs
    }

    /// Fetches and stores one batch. Returns the IDs with a definite result.
    private func fetchAndSaveBatch(_ jobs: [ProfileJob], isFirstAttempt: Bool) async throws -> [Int] {
        let requestedAt = environment.clock.localTime
        let responses = try await batchSizer.sendBatch(itemCount: jobs.count, isFirstAttempt: isFirstAttempt) {
            maxAttempts in
            try await fetchBatch(jobs.compactMap(\.nodeID), maxAttempts: maxAttempts)
        }
        if !batchSizer.isEnabled && queue.usesBatches {
            try queue.disableBatching()
        }
        let results: [(id: Int, response: ProfileFetchResult)] = zip(jobs, responses ?? []).compactMap {
            job, response in
            if case .found(let fetchedProfile) = response, fetchedProfile.identity.id != job.id { return nil }
            return response.map { (job.id, $0) }
        }
        try saver.saveProfiles(results, requestedAt: requestedAt)
        return results.map(\.id)
    }

    /// An older server, or a token with few scopes, may reject only the extra fields (pronouns and status), so the
    /// query is then repeated without them.
    private func fetchBatch(_ nodeIDs: [String], maxAttempts: Int) async throws -> GraphQLBatch<ProfileFetchResult> {
        if requestsExtraFields {
            do {
                return try await environment.api.fetchProfiles(
                    nodeIDs: nodeIDs, includesExtraFields: true, maxAttempts: maxAttempts)
            } catch let failure as RequestFailure where failure.statusCode == 200 {
                requestsExtraFields = false
            }
        }
        return try await environment.api.fetchProfiles(
            nodeIDs: nodeIDs, includesExtraFields: false, maxAttempts: maxAttempts)
    }
}
