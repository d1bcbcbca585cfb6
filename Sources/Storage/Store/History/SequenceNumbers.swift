import Model
import SQLite

extension Reader {
    /// Returns the highest sequence number that was ever assigned, including those of erased changes.
    func fetchMaxAssignedSequenceNumber() throws -> Int {
        try database.fetchInteger("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'history'")
    }
}

extension Writer {
    /// This rate keeps a burst of changes from running ahead of the clock, and the numbers within the 15 digits that
    /// spreadsheets preserve.
    private static let sequenceNumbersPerMillisecond = 100
    /// Bounds the effect of a wrong clock, so that sequence numbers stay below 2^53 and are exact in JSON.
    private static let maxClockMilliseconds = (1 << 52) / sequenceNumbersPerMillisecond

    /// Returns the sequence number for a change at `timestamp`. The number is never below the clock's value, so it is
    /// not reused even if the cache file is replaced with an older copy.
    func makeSequenceNumber(at timestamp: Timestamp) throws -> Int {
        let milliseconds = min(max(timestamp.milliseconds, 0), Self.maxClockMilliseconds)
        return max(try reader.fetchMaxAssignedSequenceNumber() + 1, milliseconds * Self.sequenceNumbersPerMillisecond)
    }

    /// Ensures that every later change has a sequence number above `sequenceNumber`.
    func reserveSequenceNumbers(through sequenceNumber: Int) throws {
        guard try sequenceNumber > reader.fetchMaxAssignedSequenceNumber() else { return }
        try database.execute("DELETE FROM sqlite_sequence WHERE name = 'history'")
        try database.execute("INSERT INTO sqlite_sequence VALUES ('history', ?)", [sequenceNumber])
    }
}
