import Model
import SQLite
import SearchIndex

/// The queries on a cache, for use inside `CacheFile.read`. The methods are in extensions, grouped by topic.
package struct Reader {
    let database: Connection

    /// The search index within the same transaction.
    package var searchIndex: SearchIndex { SearchIndex(database: database) }

    /// Enlarges SQLite's page cache, so that a long-running process keeps the terms of a million logins and names in
    /// memory between searches.
    package func enlargePageCache() throws { try database.execute("PRAGMA cache_size = -32000") }

    /// Returns a number that changes whenever another connection commits.
    package func readDataVersion() throws -> Int { try database.fetchInteger("PRAGMA data_version") }
}
