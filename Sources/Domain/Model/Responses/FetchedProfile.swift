/// A profile as returned by GitHub's REST or GraphQL API.
package struct FetchedProfile: Hashable, Sendable {
    package var identity: AccountIdentity
    package var profile: Profile
    package var apiLevel: ProfileField.APILevel
    package var etag: String?
    /// A value that changes whenever the avatar does, or nil if GitHub provides none.
    package var avatarVersion: String?
    /// The signature that some hosts require in the avatar URL. The signature expires, so it is never stored.
    package var avatarSignature: String?

    package init(identity: AccountIdentity, profile: Profile, apiLevel: ProfileField.APILevel) {
        self.identity = identity
        self.profile = profile
        self.apiLevel = apiLevel
    }

    /// Returns the fetched values, completed from `cachedAccount` with the fields that the response does not include.
    package func merged(into cachedAccount: Account) -> (identity: AccountIdentity, profile: Profile) {
        var identity = identity
        var profile = profile
        identity.nodeID = cachedAccount.identity.nodeID ?? identity.nodeID
        identity.htmlURL = identity.htmlURL ?? cachedAccount.identity.htmlURL
        identity.avatarURL = identity.avatarURL ?? cachedAccount.identity.avatarURL
        for field in ProfileField.all where field.apiLevel > apiLevel {
            field.copyValue(from: cachedAccount.profile, to: &profile)
        }
        // GraphQL may prefix the `blog` value that the user entered with a URL scheme.
        if apiLevel > .rest && profile.blog.map(WebURL.removeScheme) == cachedAccount.profile.blog {
            profile.blog = cachedAccount.profile.blog
        }
        return (identity, profile)
    }
}
