import Model
import SQLite

/// Reads list memberships, either the current ones or those at a past timestamp.
struct MembershipReader {
    let index: IndexReader
    let asOf: Timestamp?
    /// The accounts that are currently in at least one list.
    let listedAccounts: AccountBitset
    private let listedCount: Int
    /// The accounts that have left every list, set only for `is:former`. They count as members of their past lists.
    var formerMembers: AccountBitset?
    let joinHistory: JoinHistory

    init(in index: IndexReader, at timestamp: Timestamp?) throws {
        self.index = index
        self.asOf = timestamp
        listedAccounts = try index.findListedAccounts()
        listedCount = listedAccounts.count
        joinHistory = JoinHistory(in: index, asOf: timestamp)
    }

    /// Returns the accounts that have any of `roles` in one of `lists`. If `roles` is nil, every member is returned.
    func findMembers(of lists: [TrackedList], as roles: [Role]? = nil) throws -> AccountBitset {
        if roles == nil, lists.contains(where: containsAllListedAccounts) { return listedAccounts }
        var members = index.emptySet
        try forEachMember(of: lists, as: roles) { _, position in members.insert(position) }
        return members
    }

    /// Returns whether `list` contains every listed account, in which case its postings need not be read.
    func containsAllListedAccounts(_ list: TrackedList) -> Bool {
        asOf == nil && formerMembers == nil && list.memberCount == listedCount
    }

    /// Visits each membership in `lists`. The index holds only current memberships, so for a past timestamp this method
    /// removes those that began later and adds those that have ended since.
    @inline(always)
    func forEachMember(
        of lists: [TrackedList], as roles: [Role]? = nil, _ visit: (_ listID: Int, _ position: Int) -> Void
    ) throws {
        guard !lists.isEmpty else { return }
        let listIDs = Set(lists.map(\.id))
        let laterMembers = try findLaterMembers(in: lists)
        let liveDocuments = index.liveDocuments
        let roleNames = roles?.map(\.rawValue)
        try index.forEachTerm(in: .lists, startingWith: lists.count == 1 ? "\(lists[0].id):" : "") { cursor in
            let components = cursor.term.split(separator: ":")
            guard let id = components.first.flatMap({ Int($0) }), listIDs.contains(id),
                roleNames?.contains(components.dropFirst().joined()) != false
            else { return }
            let excludedPositions = laterMembers[id]
            try cursor.forEachPosting { _, position in
                if liveDocuments.contains(position), excludedPositions?.contains(position) != true {
                    visit(id, position)
                }
            }
        }
        guard asOf != nil || formerMembers != nil else { return }
        let milliseconds = asOf?.milliseconds ?? .max
        let roleCondition = roleNames.map { "role IN ('\($0.joined(separator: "','"))')" } ?? "1"
        // Only former members count through intervals that ended earlier.
        let endCondition = formerMembers == nil ? "until > ?1" : "1"
        try index.scanRows(
            selectedBy: """
                SELECT account_id, list_id, max(until > ?1) AS was_member FROM past_members
                WHERE \(Self.makeListCondition(lists)) AND coalesce(since, 0) <= ?1
                    AND \(endCondition) AND \(roleCondition) GROUP BY +account_id, +list_id
                """, [milliseconds]
        ) { position, row in
            let id = try row.integer("list_id")
            let wasMember = try row.flag("was_member")
            if wasMember || formerMembers?.contains(position) == true { visit(id, position) }
        }
    }

    /// Returns the accounts that had left any list other than `excludedLists` by `asOf`, even if they remained in
    /// another list.
    func findPastMembers(excluding excludedLists: [TrackedList]) throws -> AccountBitset {
        try index.findAccounts(
            selectedBy:
                "SELECT account_id FROM past_members WHERE until <= ? AND NOT \(Self.makeListCondition(excludedLists))",
            [asOf?.milliseconds ?? .max])
    }

    /// Returns for each list ID the positions of the accounts whose current membership began after `asOf`.
    private func findLaterMembers(in lists: [TrackedList]) throws -> [Int: Set<Int>] {
        guard let asOf else { return [:] }
        var positionsByListID: [Int: Set<Int>] = [:]
        try index.scanRows(
            selectedBy: "SELECT account_id, list_id FROM members WHERE \(Self.makeListCondition(lists)) AND since > ?",
            [asOf.milliseconds]
        ) { positionsByListID[try $1.integer("list_id"), default: []].insert($0) }
        return positionsByListID
    }

    static func makeListCondition(_ lists: [TrackedList]) -> String {
        "list_id IN (\(lists.map { String($0.id) }.joined(separator: ",")))"
    }
}
