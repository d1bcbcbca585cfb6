import Model
import SQLite

/// Groups many small writes into one transaction, because separate transactions would rewrite the same index pages
/// repeatedly. The caller should commit often, so that a failure loses little and other writers wait only briefly.
package final class WriteBatch {
    private let cache: CacheFile
    private let writer: Writer
    private var firstError: (any Error)?
    /// The connection's `totalChangeCount` when the open transaction began.
    private var initialChangeCount = 0

    package init(_ cache: CacheFile, passStartedAt: Timestamp? = nil) {
        self.cache = cache
        writer = Writer(database: cache.database, passStartedAt: passStartedAt)
    }

    /// A reader that includes the uncommitted writes.
    package var reader: Reader { writer.reader }

    /// Runs `body` in the open transaction, beginning one if needed. An error rolls back all writes since the last
    /// commit. Every later call rethrows that error, because later writes may depend on the lost ones.
    package func write<Result>(_ body: (Writer) throws -> Result) throws -> Result {
        if let firstError { throw firstError }
        do {
            if !cache.database.isInTransaction {
                guard !cache.isReplaced else { throw CacheError.replacedWhileOpen(path: cache.path) }
                try cache.database.beginTransaction(isWriting: true)
                initialChangeCount = cache.database.totalChangeCount
                if try cache.searchIndex.hasPendingAccounts() { try writer.recomputeMembershipTotals() }
            }
            return try body(writer)
        } catch {
            firstError = error
            cache.database.rollBackTransaction()
            throw error
        }
    }

    /// Updates the search index and commits.
    package func commit() throws {
        try write { _ in
            try cache.searchIndex.update()
            if cache.database.totalChangeCount != initialChangeCount { try CommitID.advance(in: cache.database) }
            try cache.database.execute("COMMIT")
        }
    }
}
