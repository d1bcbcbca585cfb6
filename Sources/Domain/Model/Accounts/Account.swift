import Text

/// A cached GitHub account.
package struct Account: Hashable, Identifiable, Sendable {
    package var identity: AccountIdentity
    package var profile: Profile
    /// The sources of which the account is a member.
    package var sources: [Source]
    /// Whether the account is no longer visible on GitHub.
    package var isGone: Bool
    /// The time at which the profile was last fetched or revalidated.
    package var syncedAt: Timestamp?

    package init(
        identity: AccountIdentity, profile: Profile = Profile(), sources: [Source] = [], isGone: Bool = false,
        syncedAt: Timestamp? = nil
    ) {
        self.identity = identity
        self.profile = profile
        self.sources = sources
        self.isGone = isGone
        self.syncedAt = syncedAt
    }

    package var id: Int { identity.id }
    package var login: String { identity.login }

    /// The profile name, or the login if there is no name, sanitized for terminal output.
    package var displayName: String {
        profile.name?.sanitizedForTerminal.trimmed.nonEmpty ?? login.sanitizedForTerminal
    }

    /// One or two uppercase letters that are shown in place of a missing avatar.
    package var initials: String {
        let words = displayName.split { !$0.isLetter && !$0.isNumber }
        let letters = (words.count > 1 ? [words[0], words[words.count - 1]] : words).compactMap(\.first)
        return String(letters.compactMap { $0.uppercased().first }).nonEmpty
            ?? login.sanitizedForTerminal.prefix(1).uppercased()
    }

    /// The URL of the account's profile page, or nil if that URL is not safe to link to.
    package var profileURL: String? { identity.htmlURL.flatMap(WebURL.validateURL) }
}
