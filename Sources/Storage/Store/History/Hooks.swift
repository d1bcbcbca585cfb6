import Model
import SQLite

extension Reader {
    /// Returns the command's cursor (the column `accepted`), which is the sequence number of the last change that the
    /// command processed successfully. Returns nil for an unregistered command.
    package func fetchCursor(ofHook commandDigest: String) throws -> Int? {
        try database.fetchIntegers("SELECT accepted FROM hooks WHERE command = ?", [commandDigest]).first
    }

    package func fetchHookFailure() throws -> HookFailure? {
        try database.fetchFirst("SELECT failure FROM hooks WHERE failure IS NOT NULL") {
            try $0.decodeJSON("failure", fallback: HookFailure.unspecified)
        } ?? nil
    }
}

extension Writer {
    /// Creates the cursor of a new command at the latest change. If another command has failed, the new command starts
    /// at that command's cursor instead, so that a corrected command receives the undelivered changes.
    package func registerHook(_ commandDigest: String) throws {
        guard try reader.fetchCursor(ofHook: commandDigest) == nil else { return }
        try database.execute(
            "INSERT INTO hooks SELECT ?, coalesce(min(accepted), ?), NULL FROM hooks WHERE failure IS NOT NULL",
            [commandDigest, reader.fetchLastSequenceNumber()])
    }

    /// Advances one command's cursor and clears the failures of all commands. A command that is still in use records
    /// its failure again the next time that it fails.
    package func advanceCursor(to sequenceNumber: Int, ofHook commandDigest: String) throws {
        try database.execute("UPDATE hooks SET accepted = ? WHERE command = ?", [sequenceNumber, commandDigest])
        try database.execute("UPDATE hooks SET failure = NULL")
    }

    package func markHookFailed(_ commandDigest: String, failure: HookFailure) throws {
        try database.execute("UPDATE hooks SET failure = ? WHERE command = ?", [encodeJSON(failure), commandDigest])
    }
}
