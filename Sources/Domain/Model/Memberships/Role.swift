import Text

/// The role of an account in an organization, a team or a repository. The cases are in ascending order of rank.
package enum Role: String, ParsableEnum, Codable, Comparable {
    case read = "read"
    case member = "member"
    case triage = "triage"
    case write = "write"
    case maintain = "maintain"
    case maintainer = "maintainer"
    case admin = "admin"
    case owner = "owner"

    /// Whether the role grants write access. The value is meaningful only for a repository role.
    package var hasWriteAccess: Bool { self >= .write }

    package static func < (lhs: Role, rhs: Role) -> Bool { lhs.rank < rhs.rank }

    private var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }
}
