import Model
import SQLite

/// The updates to a cache, for use inside a write transaction. The methods are in extensions, grouped by topic.
package struct Writer {
    let database: Connection
    /// The start of the sync pass that recorded changes are attributed to, or nil outside a pass.
    var passStartedAt: Timestamp?

    /// A reader that includes the transaction's uncommitted writes.
    package var reader: Reader { Reader(database: database) }

    /// Appends a change to the history.
    package func recordChange(
        _ kind: Change.Kind, of accountID: Int, in listID: Int? = nil, field: Change.Attribute? = nil,
        oldValue: String? = nil, newValue: String? = nil, role: Role? = nil, at timestamp: Timestamp
    ) throws {
        try database.execute(
            """
            INSERT INTO history (id, at, pass, kind, account_id, list_id, field, old, new, role)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """,
            [
                makeSequenceNumber(at: timestamp), timestamp, passStartedAt ?? timestamp, kind.rawValue, accountID,
                listID, field?.rawValue, oldValue, newValue, role?.rawValue,
            ])
    }
}
