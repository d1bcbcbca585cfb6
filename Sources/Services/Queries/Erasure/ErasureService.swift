import Model
import SQLite
import Store

/// The rows are deleted, but the file could not be rewritten, so it may still contain their bytes.
package struct PurgeError: Error {
    package let cause: SQLiteError
}

/// Erases sources and accounts. Each operation holds the sync lock, because a running sync could restore erased rows.
package struct ErasureService {
    private let cache: CacheFile
    private let configuration: CacheConfiguration

    /// Throws if the cache does not exist.
    package init(_ configuration: CacheConfiguration) throws {
        self.configuration = configuration
        try CacheReader(configuration).withReadTransaction { _ in }
        cache = try CacheFile.openForWriting(configuration)
    }

    /// Stops tracking `sources`, and returns the plan with the number of accounts that each of its items erased.
    /// No text of those accounts remains in the file. Unless `mayEraseHistory` is true, a plan that erases history throws
    /// `UntrackPlan.ConfirmationRequiredError` and changes nothing.
    package func untrack(
        _ sources: [Source], mayEraseHistory: Bool, at now: Timestamp
    ) throws -> (plan: UntrackPlan, accountCounts: [Int]) {
        try withSyncLock {
            // The purge also runs if the sources are unknown, which they are when a failed purge is retried.
            let result = Result {
                try cache.write { writer in
                    let plan = try QueryService(writer.reader, at: now).makeUntrackPlan(sources)
                    guard mayEraseHistory || !plan.erasesHistory else {
                        throw UntrackPlan.ConfirmationRequiredError(plan: plan)
                    }
                    let accountCounts = try plan.execute(with: writer)
                    if plan.erasesHistory || accountCounts.contains(where: { $0 > 0 }) {
                        try writer.setText(for: .needsPurge, to: "yes")
                    }
                    return (plan, accountCounts)
                }
            }
            try purgeIfNeeded()
            return try result.get()
        }
    }

    /// Erases the accounts that `logins` name. Returns nil if the only login was erased by an earlier call whose
    /// purge had failed; that purge is completed.
    package func forget(_ logins: [String], at now: Timestamp) throws -> ForgetResult? {
        try withSyncLock {
            do {
                let result = try cache.write { try $0.forgetAccounts(logins: logins, at: now) }
                try purgeIfNeeded()
                return result
            } catch let error as UnknownAccountError {
                guard try purgeIfNeeded(), logins.count == 1 else { throw error }
                return nil
            }
        }
    }

    /// Returns the paths of the caches that `restore` has replaced and kept. Erasure does not modify them.
    package func findReplacedCachePaths() -> [String] { ReplacedCaches(ofCacheAt: cache.path).findPaths() }

    /// Returns whether a purge was pending.
    @discardableResult
    private func purgeIfNeeded() throws -> Bool {
        guard try cache.read({ try $0.fetchText(for: .needsPurge) }) != nil else { return false }
        do { try cache.purgeDeletedData() } catch let error as SQLiteError { throw PurgeError(cause: error) }
        return true
    }

    private func withSyncLock<Result>(_ body: () throws -> Result) throws -> Result {
        let lock = try CacheLock.syncing.acquire(for: configuration)
        defer { withExtendedLifetime(lock) {} }
        let result = try body()
        try cache.checkpointWAL()
        return result
    }
}
