import Model
import SQLite

extension Reader {
    /// The SQL expression for `Change.passID`. A change without a pass uses its own timestamp as the pass ID.
    fileprivate static let passIDExpression = "coalesce(h.pass, h.at)"

    /// Returns a SQL condition that is true if the account of the history row `h` is or was in a list whose ID
    /// satisfies `listIDPredicate`. The condition queries both tables directly, because a correlated subquery would
    /// scan the whole `intervals` view.
    static func makeCurrentOrFormerMemberCondition(_ listIDPredicate: String) -> String {
        let conditions = ["members", "past_members"].map { table in
            "EXISTS (SELECT 1 FROM \(table) m WHERE m.account_id = h.account_id AND +m.list_id \(listIDPredicate))"
        }
        return "(\(conditions.joined(separator: " OR ")))"
    }

    package func forEachChange(_ filter: HistoryFilter, limit: Int?, _ visit: (Change) throws -> Void) throws {
        try database.scanRows(
            """
            SELECT h.at, h.kind, h.account_id, a.login, s.kind AS source_kind, s.subject AS source_target,
                h.field, h.old, h.new, h.id AS sequence_number, \(Self.passIDExpression) AS pass_id, a.name, h.role
            FROM history h CROSS JOIN accounts a ON a.id = h.account_id LEFT JOIN lists s ON s.id = h.list_id
            WHERE \(filter.sqlCondition) ORDER BY \(filter.sqlOrder) LIMIT ?
            """, filter.sqlArguments + [limit ?? -1]
        ) { row in
            var change = try Change(
                timestamp: row.timestamp("at"), kind: row.decodeEnum("kind"), accountID: row.integer("account_id"),
                login: row.text("login"),
                source: row.decodeOptionalSource(kindColumn: "source_kind", targetColumn: "source_target"),
                field: row.decodeOptionalEnum("field"), oldValue: row.optionalText("old"),
                newValue: row.optionalText("new"))
            change.sequenceNumber = try row.integer("sequence_number")
            change.passID = try row.integer("pass_id")
            change.name = try row.optionalText("name")
            change.role = try row.decodeOptionalEnum("role")
            try visit(change)
            return true
        }
    }

    package func fetchChanges(_ filter: HistoryFilter, limit: Int?) throws -> [Change] {
        var changes: [Change] = []
        try forEachChange(filter, limit: limit) { changes.append($0) }
        return changes
    }

    package func countChanges(_ filter: HistoryFilter) throws -> Int {
        try database.fetchInteger("SELECT count(*) FROM history h WHERE \(filter.sqlCondition)", filter.sqlArguments)
    }

    /// Returns the first `limit` change groups in the order of `filter`, each with all of its changes that match
    /// `filter`.
    package func fetchChangeGroups(_ filter: HistoryFilter, limit: Int) throws -> [ChangeGroup] {
        let sql = """
            SELECT DISTINCT h.account_id, \(Self.passIDExpression) AS pass_id FROM history h
            WHERE \(filter.sqlCondition) ORDER BY \(filter.sqlOrder) LIMIT ?
            """
        let groupKeys = try database.fetchAll(sql, filter.sqlArguments + [limit]) {
            try ($0.integer("account_id"), $0.integer("pass_id"))
        }
        return try groupKeys.flatMap { accountID, passID in
            var groupFilter = filter
            groupFilter.accountID = accountID
            groupFilter.passID = passID
            return try fetchChanges(groupFilter, limit: nil).changeGroups
        }
    }

    /// Returns the last change that was recorded at or before `timestamp`, or the latest change if `timestamp` is nil.
    package func findLastChange(until timestamp: Timestamp? = nil) throws -> Change? {
        var filter = HistoryFilter()
        filter.until = timestamp
        return try fetchChanges(filter, limit: 1).first
    }

    /// Returns the sequence number of the latest change, or 0 if the history is empty.
    package func fetchLastSequenceNumber() throws -> Int {
        try database.fetchInteger("SELECT coalesce(max(id), 0) FROM history")
    }

    package func countChangesByKind(after sequenceNumber: Int) throws -> [Change.Kind: Int] {
        var counts: [Change.Kind: Int] = [:]
        let sql = "SELECT kind, count(*) AS change_count FROM history WHERE id > ? GROUP BY kind"
        try database.scanRows(sql, [sequenceNumber]) { row in
            let kind: Change.Kind = try row.decodeEnum("kind")
            counts[kind] = try row.integer("change_count")
            return true
        }
        return counts
    }

    /// Returns the listed accounts that the latest 200 changes concern, most recent first.
    package func fetchRecentlyChangedAccountIDs() throws -> [Int] {
        try database.fetchIntegers(
            """
            SELECT account_id FROM (SELECT id, account_id FROM history ORDER BY id DESC LIMIT 200) h
            CROSS JOIN accounts a ON a.id = account_id WHERE is_listed GROUP BY account_id ORDER BY max(h.id) DESC
            """
        )
    }
}

extension HistoryFilter {
    /// The arguments of `sqlCondition`. The values are bound so that the prepared statement is reusable for other
    /// accounts.
    fileprivate var sqlArguments: [any Bindable] { parameterizedConditions.map(\.value) }

    fileprivate var sqlOrder: String { afterSequenceNumber == nil ? "h.id DESC" : "h.id" }

    fileprivate var sqlCondition: String {
        let sourceCondition = listIDs.map(makeSourceCondition)
        let kindCondition =
            kinds.isEmpty ? nil : "h.kind IN (\(kinds.map { "'\($0.rawValue)'" }.joined(separator: ",")))"
        let conditions =
            ["1"] + parameterizedConditions.map(\.sql) + [kindCondition, sourceCondition].compactMap(\.self)
        return conditions.joined(separator: " AND ")
    }

    private func makeSourceCondition(listIDs: [Int]) -> String {
        let joinedIDs = listIDs.map(String.init).joined(separator: ",")
        let memberCondition = Reader.makeCurrentOrFormerMemberCondition("IN (\(joinedIDs))")
        var alternatives = ["h.list_id IN (\(joinedIDs))", "h.list_id IS NULL AND \(memberCondition)"]
        if !additionalAccountIDs.isEmpty {
            alternatives.append("h.account_id IN (\(additionalAccountIDs.map(String.init).joined(separator: ",")))")
        }
        if !namePeriods.isEmpty {
            let rows = namePeriods.map { "(\($0.listID), \($0.since.milliseconds), \($0.until?.milliseconds ?? .max))" }
            alternatives.append(
                """
                EXISTS (SELECT 1 FROM (VALUES \(rows.joined(separator: ",")))
                    WHERE h.list_id = column1 AND h.at >= column2 AND h.at < column3)
                """)
        }
        return "(\(alternatives.joined(separator: " OR ")))"
    }

    private var parameterizedConditions: [(sql: String, value: Int)] {
        let valuesByCondition: KeyValuePairs<String, Int?> = [
            "h.account_id = ?": accountID, "h.id > ?": afterSequenceNumber, "h.at >= ?": since?.milliseconds,
            "h.at <= ?": until?.milliseconds, "\(Reader.passIDExpression) = ?": passID,
        ]
        return valuesByCondition.compactMap { sql, value in value.map { (sql, $0) } }
    }
}
