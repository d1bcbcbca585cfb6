/// The lists, profiles and avatars that failed in one sync.
package struct ItemFailures: Hashable, Codable, Sendable {
    package var lists: [ListFailure]
    package var profileCount: Int
    package var avatarCount: Int
    /// The account of the first profile or avatar that failed, and the cause.
    package var firstAccountID: Int?
    package var firstRequestFailure: RequestFailure?

    package init(lists: [ListFailure], profileCount: Int, avatarCount: Int) {
        self.lists = lists
        self.profileCount = profileCount
        self.avatarCount = avatarCount
    }

    private enum CodingKeys: String, CodingKey {
        case lists = "lists"
        case profileCount = "profileCount"
        case avatarCount = "avatarCount"
        case firstAccountID = "firstAccountID"
        case firstRequestFailure = "firstRequestFailure"
    }
}
