import Concurrency
import Model
import Store

/// Stores fetched profiles, counts them in the report, and queues their avatars.
@SyncActor struct ProfileSaver {
    let environment: PassEnvironment
    let recorder: ReportRecorder
    let avatarQueue: AvatarQueue

    /// `requestedAt` is the local time at which the request for `responses` was sent.
    func saveProfiles(_ responses: [(id: Int, response: ProfileFetchResult)], requestedAt: Timestamp) throws {
        try environment.write { writer in
            let now = environment.now
            let requestedAt = environment.clock.correctTime(requestedAt)
            for (id, response) in responses {
                recorder.recordProfile(try writer.saveProfile(response, of: id, requestedAt: requestedAt, at: now))
                if case .found(let fetchedProfile) = response, let signature = fetchedProfile.avatarSignature {
                    avatarQueue.storeSignature(signature, for: id)
                }
            }
            // Only an explicit `--api rest` keeps the last known value.
            let idsWithoutStatus = responses.filter(\.response.lacksStatus).map(\.id)
            if environment.settings.usesGraphQL && !idsWithoutStatus.isEmpty {
                try writer.clearAvailability(of: idsWithoutStatus)
            }
            try avatarQueue.enqueueAvatars(responses.map(\.id))
        }
    }
}

extension ProfileFetchResult {
    /// Whether the response confirms the profile without confirming the user's status.
    fileprivate var lacksStatus: Bool {
        switch self {
        case .found(let fetchedProfile): fetchedProfile.apiLevel < .graphQLExtras
        case .notModified: true
        case .notFound: false
        }
    }
}
