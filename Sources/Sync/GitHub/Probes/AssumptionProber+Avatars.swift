import ImageCodecs
import Model

/// The probes of the avatar host.
extension AssumptionProber {
    /// A default avatar has no version, so several accounts are sampled.
    private static let versionSampleCount = 20

    func probeAvatarImages() async throws -> ProbeOutcome {
        guard let result = try await fetchSampleAvatar(etag: nil) else { return .notProbed }
        guard case .image(let bytes, _) = result else { return .refuted(.unexpectedContent) }
        return .confirm(if: Bitmap(decoding: bytes) != nil)
    }

    func probeAvatarRevalidation() async throws -> ProbeOutcome {
        guard case .image(_, let etag) = try await fetchSampleAvatar(etag: nil) else { return .notProbed }
        guard etag != nil else { return .refuted(.unexpectedContent) }
        return .confirm(if: try await fetchSampleAvatar(etag: etag) == .notModified)
    }

    func probeAvatarVersions() async throws -> ProbeOutcome {
        let profiles = try await fetchGraphQLProfiles(count: Self.versionSampleCount)
        if profiles.contains(where: { $0.avatarVersion != nil }) { return .confirmed }
        return profiles.count < Self.versionSampleCount ? .notProbed : .refuted(.unexpectedContent)
    }

    /// Uses the API for an Enterprise Server whose avatar host serves no image, as a sync does. Returns nil if there
    /// is no sample account with an avatar.
    private func fetchSampleAvatar(etag: String?) async throws -> AvatarFetchResult? {
        guard let id = sampleUsers.first?.id, case .found(let profile) = try await api.fetchProfile(id: id),
            let url = profile.identity.avatarURL
        else { return nil }
        let result = try await avatarClient.fetchAvatar(
            url, version: nil, signature: profile.avatarSignature, etag: etag)
        if result == .notModified || !api.endpoint.isEnterpriseServer { return result }
        if case .image(let bytes, _) = result, ImageFormat(detectingFrom: bytes) != nil { return result }
        return try await api.fetchEnterpriseAvatar(id: id, etag: etag)
    }
}
