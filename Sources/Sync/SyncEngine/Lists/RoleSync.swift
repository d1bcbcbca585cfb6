import Concurrency
import GitHub
import Model
import Store

/// Determines and stores the roles of one list's members.
@SyncActor final class RoleSync {
    private let environment: PassEnvironment
    private let storedPages: [CachedPage<Int>]
    /// The most recently fetched pages of the IDs of the owners or maintainers.
    private var privilegedPages: [CachedPage<Int>]

    init(environment: PassEnvironment, record: ListSyncRecord) {
        self.environment = environment
        storedPages = record.privilegedMemberPages
        privilegedPages = storedPages
    }

    /// Returns `members` with the roles of those who are new to the list, so that each `joined` change is committed
    /// together with its role.
    func addRolesOfNewMembers(_ members: [Member], reconciler: Reconciler) async throws -> [Member] {
        guard reconciler.recordsJoins, reconciler.canFilterByRole,
            case .filtered(let filter, let privilegedRole) = reconciler.traits.roleReporting
        else { return members }
        let list = reconciler.list
        let currentRoles = try environment.reader.fetchRolesByAccountID(of: members.map(\.identity.id), in: list.id)
        guard currentRoles.count < members.count,
            let privilegedIDs = try await fetchPrivilegedIDs(of: list, filter: filter, role: privilegedRole)
        else { return members }
        return members.map { member in
            guard currentRoles[member.identity.id] == nil else { return member }
            var newMember = member
            newMember.attributes.role = privilegedIDs.contains(member.identity.id) ? privilegedRole : .member
            return newMember
        }
    }

    /// In a list whose rows have no roles, assigns the privileged role to the members that the role filter returns, and
    /// `.member` to all others.
    func updateRoles(reconciler: Reconciler, scanStartedAt: Timestamp) async throws {
        guard case .filtered(let filter, let privilegedRole) = reconciler.traits.roleReporting else { return }
        let list = reconciler.list
        let currentRoles = try environment.reader.fetchRolesByAccountID(in: list.id)
        guard reconciler.canFilterByRole else {
            let unknownRoles: [Int: Role?] = currentRoles.mapValues { _ in nil }
            return try assignRoles(unknownRoles, reconciler: reconciler, scanStartedAt: scanStartedAt)
        }
        guard let privilegedIDs = try await fetchPrivilegedIDs(of: list, filter: filter, role: privilegedRole) else {
            return
        }
        var roleChanges: [Int: Role?] = [:]
        for (id, oldRole) in currentRoles where oldRole != (privilegedIDs.contains(id) ? privilegedRole : .member) {
            roleChanges[id] = privilegedIDs.contains(id) ? privilegedRole : .member
        }
        // An account missing from the privileged members may have left the list. A demotion is recorded only if the
        // `role=member` query returns the account.
        let demotedIDs = roleChanges.keys.filter { currentRoles[$0] == privilegedRole }
        if !demotedIDs.isEmpty {
            let regularMemberIDs = Set(
                try await environment.api.fetchMemberIDs(of: list, role: "member", cachedPages: []).flatMap(\.items))
            for id in demotedIDs where !regularMemberIDs.contains(id) { roleChanges.removeValue(forKey: id) }
        }
        try assignRoles(roleChanges, reconciler: reconciler, scanStartedAt: scanStartedAt)
        if privilegedPages != storedPages {
            try environment.write { try $0.savePrivilegedMemberPages(privilegedPages, of: list.id) }
        }
    }

    /// Sets the roles of existing members, keyed by account ID, and records the changes in the history.
    func assignRoles(_ roles: [Int: Role?], reconciler: Reconciler, scanStartedAt: Timestamp) throws {
        guard !roles.isEmpty else { return }
        let list = reconciler.list
        let now = environment.now
        try environment.write { writer in
            let oldRoles = try writer.reader.fetchRolesByAccountID(of: Array(roles.keys), in: list.id)
            for (id, oldRole) in oldRoles.sorted(by: { $0.key < $1.key }) {
                guard let newRole = roles[id], newRole != oldRole else { continue }
                try writer.setRole(of: id, in: list, to: newRole, scanStartedAt: scanStartedAt, at: now)
                guard reconciler.isRoleChange(from: oldRole, to: newRole) else { continue }
                try writer.recordChange(
                    .changed, of: id, in: list.id, field: .role, oldValue: oldRole?.rawValue,
                    newValue: newRole?.rawValue, at: now)
            }
        }
    }

    /// Returns the IDs that the `role=<filter>` query returns, or nil if the result is invalid.
    private func fetchPrivilegedIDs(of list: TrackedList, filter: String, role: Role) async throws -> Set<Int>? {
        privilegedPages = try await environment.api.fetchMemberIDs(of: list, role: filter, cachedPages: privilegedPages)
        let privilegedIDs = Set(privilegedPages.flatMap(\.items))
        // Every organization has an owner.
        return role == .owner && privilegedIDs.isEmpty ? nil : privilegedIDs
    }
}

extension Reconciler {
    /// GitHub ignores the role filter for non-members, so all roles are then unknown.
    fileprivate var canFilterByRole: Bool { !traits.dependsOnVisibility || list.visibility != .nonMember }
}
