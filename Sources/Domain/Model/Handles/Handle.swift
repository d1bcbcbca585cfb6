/// A reference to a user or a team in a file, with the context that affects its validation.
package struct Handle: Hashable, Sendable {
    /// The purpose for which a file mentions a handle.
    package enum Usage: Sendable {
        case ordinary
        case codeOwner
        /// A former maintainer, who does not need to be a member of any source.
        case emeritus
        /// `@scope/name` in prose, which may name a package instead of a team.
        case possibleTeam
    }

    /// The `LOGIN` or `ORG/SLUG` as written in the file.
    package var name: String
    /// The account ID, if the file declares one.
    package var accountID: Int?
    package var usage: Usage

    package init(_ name: String, accountID: Int? = nil, usage: Usage = .ordinary) {
        self.name = name
        self.accountID = accountID
        self.usage = usage
    }

    /// The lowercase name. GitHub compares names case-insensitively.
    package var normalizedName: String { name.lowercased() }

    /// The team that the handle names, or nil if the handle is a login.
    package var teamSource: Source? { name.utf8.contains(UInt8(ascii: "/")) ? Source(kind: .team, target: name) : nil }
}
