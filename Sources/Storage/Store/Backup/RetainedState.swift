import Model
import SQLite

/// The parts of a cache that a restore must not roll back. A part is nil or empty if it cannot be read.
struct RetainedState {
    /// These settings describe the running daemon, GitHub's quota and the clock rather than the cached data.
    private static let retainedSettings: [Setting] = [.daemonNextPassAt, .rateLimiterState, .clockOffset]

    private var forgottenIDs: [Int]?
    private var maxSequenceNumber: Int?
    private var cursorsByHook: [(commandDigest: String, cursor: Int)]?
    private var settings: [Setting: String]?

    /// Reads as much as possible from the file at `path`, which may be missing, damaged or of any format.
    init(ofCacheAt path: String) {
        // `restore` reports an unreadable cache by way of the nil result of `apply`.
        guard let database = try? Connection.openWithOwnWAL(at: path) else { return }
        func readTable<Value>(_ table: String, _ read: () throws -> Value) -> Value? {
            do {
                // This pragma also makes SQLite read a file that is shorter than its header states.
                try database.execute("PRAGMA writable_schema = ON")
                return try database.findIntegrityProblems(inTable: table).isEmpty ? read() : nil
            } catch {
                // The table is damaged, or does not exist in this format.
                return nil
            }
        }
        let reader = Reader(database: database)
        forgottenIDs = readTable("forgotten") { try database.fetchIntegers("SELECT account_id FROM forgotten") }
        maxSequenceNumber = readTable("sqlite_sequence", reader.fetchMaxAssignedSequenceNumber)
        cursorsByHook = readTable("hooks") {
            try database.fetchAll("SELECT command, accepted FROM hooks") {
                try ($0.text("command"), $0.integer("accepted"))
            }
        }
        settings = readTable("settings") {
            try ([.host, .cacheID] + Self.retainedSettings).reduce(into: [:]) { $0[$1] = try reader.fetchText(for: $1) }
        }
    }

    /// Applies the state to the restored cache. Returns the number of its accounts that were erased, or nil if the
    /// forgotten accounts are unknown. `backupCacheID` is nil for a backup of an older format.
    func apply(with writer: Writer, backupCacheID: String?) throws -> Int? {
        try writer.reserveSequenceNumbers(through: maxSequenceNumber ?? 0)
        try advanceHookCursors(with: writer)
        let hosts = [settings?[.host], try writer.reader.fetchText(for: .host)].compactMap(\.self)
        // On another server, the same IDs belong to other people.
        guard Set(hosts).count <= 1 else { return nil }
        for setting in Self.retainedSettings { try writer.setText(for: setting, to: settings?[setting]) }
        guard let forgottenIDs else { return nil }
        let erasedCount = try forgottenIDs.count { try writer.reader.findAccount(id: $0) != nil }
        let alreadyForgottenIDs = Set(try writer.database.fetchIntegers("SELECT account_id FROM forgotten"))
        for id in forgottenIDs where !alreadyForgottenIDs.contains(id) { try writer.forgetAccount(id) }
        // A cache that was created after the loss of the original does not know whom the original had forgotten.
        return backupCacheID == nil || backupCacheID == settings?[.cacheID] ? erasedCount : nil
    }

    /// Prevents a second delivery of the backup's changes that a command has accepted since the backup. A command that
    /// the backup does not know starts after the backup's changes.
    private func advanceHookCursors(with writer: Writer) throws {
        let lastSequenceNumber = try writer.reader.fetchLastSequenceNumber()
        for (commandDigest, cursor) in cursorsByHook ?? [] {
            try writer.database.execute(
                """
                INSERT INTO hooks (command, accepted) VALUES (?1, ?3)
                ON CONFLICT DO UPDATE SET accepted = max(accepted, min(?2, ?3))
                """, [commandDigest, cursor, lastSequenceNumber])
        }
    }
}
