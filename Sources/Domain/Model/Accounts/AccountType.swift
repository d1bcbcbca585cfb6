/// The `type` of a GitHub account. It is not an enum, because GitHub adds values without notice.
package struct AccountType: RawRepresentable, Hashable, Sendable {
    package static let user = AccountType(rawValue: "User")
    package static let organization = AccountType(rawValue: "Organization")
    package static let bot = AccountType(rawValue: "Bot")

    package let rawValue: String

    package init(rawValue: String) { self.rawValue = rawValue }
}
