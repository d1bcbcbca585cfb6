import SQLite

/// A random identifier of a cache's state, which every commit replaces.
///
/// SQLite applies a WAL to any database file of the matching name. A commit stores its own ID together with the
/// previous one, so a WAL contains the ID of every state of the database file that it can be applied to.
struct CommitID: Equatable {
    /// The text that starts the stored value, by which the value can be found in the pages of a WAL.
    static let marker: String = "ghcache-commit-ids:"
    /// The ID of a cache that has no stored ID, because it is new or has an older format.
    private static let initialText = "initial-commit-id"

    let text: String

    init(of database: Connection) throws {
        let value = try Reader(database: database).fetchText(for: .commitIDs)
        text = value?.split(separator: ":").last.map(String.init) ?? Self.initialText
    }

    /// Stores a new ID in `database`, as the successor of this one.
    func storeSuccessor(in database: Connection) throws {
        let successorText = String(UInt64.random(in: (1 << 63)...(.max)), radix: 16)
        try Writer(database: database).setText(for: .commitIDs, to: Self.marker + text + ":" + successorText)
    }

    /// Replaces the ID of `database` in the caller's transaction.
    static func advance(in database: Connection) throws { try CommitID(of: database).storeSuccessor(in: database) }
}
