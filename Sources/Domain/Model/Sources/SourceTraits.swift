/// The API paths and behaviour that distinguish one kind of source from the others.
package struct SourceTraits: Sendable {
    /// The kind of value after the colon in a source.
    package enum TargetKind: Sendable {
        case count, query, account, organization, team, repository

        /// Whether the target has the form `OWNER/NAME`.
        package var hasOwnerPrefix: Bool { self == .team || self == .repository }
    }

    /// How much of the underlying set of accounts a list contains.
    package enum Coverage: Sendable {
        /// The target account is the only member.
        case targetOnly
        /// The list holds the first N results, so its members change without any account joining or leaving.
        case topN
        case allMembers
        /// The list is complete below the given member count. At or above it, a member may be omitted without having
        /// left.
        case allMembersBelow(Int)
    }

    /// The key by which GitHub sorts a list, for lists in which a member's key never changes.
    package enum SortKey: Sendable {
        case accountID, starredAt
    }

    /// The way in which the API reports the roles of a list's members.
    package enum RoleReporting: Sendable {
        case none
        /// Each row includes the member's role.
        case perRow
        /// The accounts that a request with `role=<filterValue>` returns have `privilegedRole`. All other members have
        /// the role `member`.
        case filtered(filterValue: String, privilegedRole: Role)
    }

    package var targetKind: TargetKind
    /// The API path of the list, relative to the path of its target.
    package var listPath: String
    package var coverage: Coverage = .allMembers
    package var sortKey: SortKey?
    package var roleReporting: RoleReporting = .none
    /// The template of an API path that returns 404 unless `{member}` is in the list of `{owner}` or `{owner}/{slug}`.
    package var membershipCheckPath: String?
    /// The JSON key of the member count in the API response for the target.
    package var memberCountKey: String?
    package var mediaType: String = "application/vnd.github+json"
    /// Whether `OWNER/*` can be synced.
    package var allowsPattern: Bool = false
    package var needsToken: Bool = false
    /// Whether GitHub returns a partial list to non-members instead of an error.
    package var dependsOnVisibility: Bool = false
    /// The note of such a partial list, or nil if a partial list is treated as denied access.
    package var nonMemberNote: ListNote?
    /// Whether the owner can make the list private, in which case GitHub returns no members and a count of 0.
    package var canBeHidden: Bool = false
    /// Whether teams, as well as accounts, can have a role in the list.
    package var hasTeamGrants: Bool = false
    /// The access that GitHub requires for reading the list, or nil if it requires none.
    package var requiredAccess: RequiredAccess?

    /// Whether added and removed members are recorded as `joined` and `left` changes.
    package var recordsMembershipChanges: Bool {
        switch coverage {
        case .targetOnly, .topN: false
        case .allMembers, .allMembersBelow: true
        }
    }
}
