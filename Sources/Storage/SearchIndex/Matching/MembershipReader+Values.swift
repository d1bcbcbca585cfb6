import Model
import Query
import SQLite

extension MembershipReader {
    /// Returns each account's total contributions to `lists`, its earliest star or its latest join, keyed by position.
    func aggregateValues(of field: Query.MembershipField, in lists: [TrackedList]) throws -> [Int: Int] {
        let combine: (Int, Int) -> Int =
            switch field {
            case .contributions: (&+)
            case .starred: min
            case .joined: max
            }
        var valuesByPosition: [Int: Int] = [:]
        try forEachValue(of: field, in: lists) { key, value in
            valuesByPosition[key.position] = valuesByPosition[key.position].map { combine($0, value) } ?? value
        }
        return valuesByPosition
    }

    /// Returns the accounts whose total contributions to `lists` are in `range`, or that starred or joined any of
    /// `lists` at a time in `range`.
    func findMembers(
        of lists: [TrackedList], with field: Query.MembershipField, in range: ClosedRange<Int>
    ) throws -> AccountBitset {
        var members = index.emptySet
        if field == .contributions {
            for (position, total) in try aggregateValues(of: field, in: lists) where range.contains(total) {
                members.insert(position)
            }
        } else {
            try forEachValue(of: field, in: lists) { if range.contains($1) { members.insert($0.position) } }
        }
        return members
    }

    /// Visits each membership in `lists` whose value for `field` is known.
    func forEachValue(
        of field: Query.MembershipField, in lists: [TrackedList], _ visit: (MembershipKey, Int) -> Void
    ) throws {
        let lists = lists.filter { $0.source.kind.hasValues(for: field) }
        guard !lists.isEmpty else { return }
        switch field {
        case .contributions: try forEachValue(inColumn: "contributions", of: lists, visit)
        case .starred: try forEachValue(inColumn: "starred_at", of: lists, visit)
        case .joined:
            try forEachJoinTime(in: lists) { key, milliseconds in
                if let milliseconds { visit(key, milliseconds) }
            }
        }
    }

    /// Visits each membership in `lists` with its join time, or with nil if no `joined` change began the membership.
    func forEachJoinTime(in lists: [TrackedList], _ visit: (MembershipKey, _ milliseconds: Int?) -> Void) throws {
        let joins = try joinHistory.loadJoins()
        try forEachMember(of: lists) { listID, position in
            let key = MembershipKey(listID: listID, position: position)
            let isFormerMember = formerMembers?.contains(position) == true
            visit(key, joins[key].flatMap { $0.hasEnded && !isFormerMember ? nil : $0.milliseconds })
        }
    }

    /// A former member has the value of its last interval in each list.
    private func forEachValue(
        inColumn column: String, of lists: [TrackedList], _ visit: (MembershipKey, Int) -> Void
    ) throws {
        func visitRow(_ position: Int, _ row: inout Row) throws {
            try visit(MembershipKey(listID: row.integer("list_id"), position: position), row.integer(column))
        }
        let columns = "account_id, list_id, \(column)"
        let condition = "\(Self.makeListCondition(lists)) AND \(column) IS NOT NULL"
        let (subquery, arguments) = MembershipTable.makeSubquery(asOf: asOf)
        try index.scanRows(selectedBy: "SELECT \(columns) FROM \(subquery) WHERE \(condition)", arguments, visitRow)
        guard let formerMembers else { return }
        try index.scanRows(
            selectedBy: """
                SELECT \(columns), max(until) FROM past_members WHERE \(condition) AND until <= ?
                GROUP BY +account_id, +list_id
                """, [asOf?.milliseconds ?? .max]
        ) { position, row in
            if formerMembers.contains(position) { try visitRow(position, &row) }
        }
    }
}
