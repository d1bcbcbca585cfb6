import Model
import Store

/// A service that reads a cache within one transaction.
package protocol CacheService {
    init(_ reader: Reader, at now: Timestamp)
}

/// The read-only use cases of a cache, valid for one transaction. Each extension covers one topic.
package struct QueryService: CacheService {
    let reader: Reader
    package let now: Timestamp

    package init(_ reader: Reader, at now: Timestamp) {
        self.reader = reader
        self.now = now
    }

    /// Returns another service that shares this service's transaction.
    package func makeService<Service: CacheService>(_: Service.Type) -> Service { Service(reader, at: now) }
}

extension CacheFile {
    /// Calls `body` in a read transaction. Unlike `CacheReader`, this method does not repair the search index.
    package func withQueryService<Result>(
        at now: Timestamp = .now, _ body: (QueryService) throws -> Result
    ) throws -> Result {
        try read { try body(QueryService($0, at: now)) }
    }
}
