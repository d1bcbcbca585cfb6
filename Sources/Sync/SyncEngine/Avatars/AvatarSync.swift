import Concurrency
import GitHub
import ImageCodecs
import Model
import Store

/// Downloads and revalidates the avatars in an `AvatarQueue`.
@SyncActor final class AvatarSync {
    /// The methods of downloading an avatar. All but `.avatarHost` are Enterprise fallbacks that cost an API request.
    private enum Route: CaseIterable {
        case avatarHost
        /// The API's avatar endpoint, for an Enterprise Server in private mode.
        case api
        /// The avatar host, with a new URL signature obtained by refetching the profile.
        case refreshedSignature
    }

    /// A fallback route that has never succeeded is skipped after this many failures.
    private static let maxRouteFailures = 3

    private let environment: PassEnvironment
    private let queue: AvatarQueue
    private let recorder: ReportRecorder
    private let client: AvatarClient
    private var routes: [Route]
    private var failureCountByRoute: [Route: Int] = [:]
    private var consecutiveFailureCount = 0

    init(environment: PassEnvironment, queue: AvatarQueue, recorder: ReportRecorder) {
        self.environment = environment
        self.queue = queue
        self.recorder = recorder
        client = AvatarClient(network: environment.network)
        let endpoint = environment.api.endpoint
        let allowsFallbackRoutes = environment.api.credential != nil && endpoint.host != Endpoint.gitHubDotComHost
        routes =
            allowsFallbackRoutes ? Route.allCases.filter { $0 != .api || endpoint.isEnterpriseServer } : [.avatarHost]
    }

    func run() async throws {
        try await queue.runJobs {
            // If as many requests fail in a row as run concurrently, the host is down. The remaining avatars stay due
            // for the next pass.
            consecutiveFailureCount < AvatarClient.maxConcurrentRequests
        } perform: {
            try await self.checkAvatar($0)
        }
    }

    /// Fetches and stores one avatar, and records the outcome in the report.
    private func checkAvatar(_ job: AvatarJob) async throws {
        do {
            let response = try await fetchAvatar(job)
            consecutiveFailureCount = 0
            let outcome = try environment.write { try $0.saveAvatar(response, for: job, at: environment.now) }
            recorder.recordAvatar(outcome, response: response)
        } catch let failure as RequestFailure {
            // Nothing is written, so the avatar remains due.
            consecutiveFailureCount += 1
            recorder.recordAvatarFailure(failure, accountID: job.id)
        }
    }

    /// Tries each route until one succeeds. Once `.api` succeeds, it is the only route used.
    private func fetchAvatar(_ job: AvatarJob) async throws -> AvatarFetchResult {
        var firstUnavailableResponse: AvatarFetchResult?
        for route in routes where route == .avatarHost || failureCountByRoute[route, default: 0] < Self.maxRouteFailures
        {
            let response = try await Self.validateImage(fetchAvatar(job, by: route))
            guard case .unavailable(let reason) = response else {
                if route == .api { routes = [.api] }
                // A route that has succeeded once is never skipped.
                failureCountByRoute[route] = .min
                return response
            }
            firstUnavailableResponse = firstUnavailableResponse ?? response
            failureCountByRoute[route, default: 0] += 1
            guard reason == .notFound || reason == .notAnImage else { break }
        }
        return firstUnavailableResponse ?? .unavailable(.notFound)
    }

    private func fetchAvatar(_ job: AvatarJob, by route: Route) async throws -> AvatarFetchResult {
        var signature = queue.removeSignature(for: job.id)
        if route == .api { return try await environment.api.fetchEnterpriseAvatar(id: job.id, etag: job.etag) }
        if route == .refreshedSignature {
            guard case .found(let fetchedProfile) = try await environment.api.fetchProfile(id: job.id),
                fetchedProfile.avatarSignature != nil
            else { return .unavailable(.notFound) }
            signature = fetchedProfile.avatarSignature
        }
        guard let url = job.url else { return .unavailable(.notFound) }
        return try await client.fetchAvatar(url, version: job.version, signature: signature, etag: job.etag)
    }

    /// Returns `.unavailable` unless the body decodes as an image, because a sign-in page also has status 200. Decoding
    /// runs off the sync actor.
    private nonisolated static func validateImage(_ response: AvatarFetchResult) async -> AvatarFetchResult {
        guard case .image(let bytes, _) = response else { return response }
        guard ImageFormat(detectingFrom: bytes) != nil else { return .unavailable(.notAnImage) }
        let isDecodable = await withTaskExecutorPreference(SerialTaskExecutor.background) {
            Bitmap(decoding: bytes) != nil
        }
        return isDecodable ? response : .unavailable(.corrupt)
    }
}
