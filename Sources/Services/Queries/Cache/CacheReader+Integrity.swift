import Model
import Store

extension CacheReader {
    /// Verifies the cache's pages and its search index without writing, in time proportional to the cache's size.
    /// Throws `CacheError` if the file is missing, unreadable, of a newer format or another application's database.
    package func checkIntegrity() throws -> CacheIntegrity { try CacheFile.checkIntegrity(at: path) }
}
