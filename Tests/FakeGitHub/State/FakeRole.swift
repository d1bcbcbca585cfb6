/// An organization role, team role or repository permission. Within each group, the cases are in ascending order of
/// privilege.
package enum FakeRole: CaseIterable, Comparable, Sendable {
    case member, maintainer, owner
    case read, triage, write, maintain, admin

    package static let repositoryPermissions: [FakeRole] = [.read, .triage, .write, .maintain, .admin]

    package var name: String { "\(self)" }

    /// The legacy permission name that some REST endpoints still return.
    var legacyName: String {
        switch self {
        case .read: "pull"
        case .write: "push"
        default: name
        }
    }
}
