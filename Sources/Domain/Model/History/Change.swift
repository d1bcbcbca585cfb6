import Text

/// One entry in the change history.
package struct Change: Hashable, Sendable {
    /// The kind of a change. The raw values are user input and are stored in the cache.
    package enum Kind: String, ParsableEnum {
        case joined = "joined"
        case left = "left"
        case renamed = "renamed"
        case changed = "changed"
        case gone = "gone"
        case returned = "returned"
    }

    /// The attribute that a `renamed` or `changed` entry describes.
    package enum Attribute: String, Sendable {
        case login = "login"
        case role = "role"
        case avatar = "avatar"
        case name = "name"
        case company = "company"
        case blog = "blog"
        case location = "location"
        case bio = "bio"
        case twitterUsername = "twitter_username"
    }

    /// A number that increases with each change and is never reused.
    package var sequenceNumber: Int = 0
    /// The ID of the sync pass that recorded the change.
    package var passID: Int = 0
    package var timestamp: Timestamp
    package var kind: Kind
    package var accountID: Int
    /// The account's current login.
    package var login: String
    /// The account's current profile name.
    package var name: String?
    package var source: Source?
    package var field: Attribute?
    package var oldValue: String?
    package var newValue: String?
    /// The role with which the account joined or left, or nil if it is unknown or does not apply.
    package var role: Role?

    package init(
        timestamp: Timestamp, kind: Kind, accountID: Int, login: String, source: Source? = nil, field: Attribute? = nil,
        oldValue: String? = nil, newValue: String? = nil
    ) {
        self.timestamp = timestamp
        self.kind = kind
        self.accountID = accountID
        self.login = login
        self.source = source
        self.field = field
        self.oldValue = oldValue
        self.newValue = newValue
    }
}
