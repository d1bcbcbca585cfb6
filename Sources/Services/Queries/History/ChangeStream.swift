import Model
import Store

/// Returns each change once, oldest first, as another process commits changes.
package struct ChangeStream {
    private static let batchSize = 2000

    private let request: ChangesRequest
    private let cacheReader: CacheReader
    /// The sequence number of the last change read. If the request has no start point, the value is nil until the first
    /// read.
    private var cursor: Int?
    /// The file generation that `cursor` refers to, and the timestamp of that file's latest change.
    private var lastRead: (fileGeneration: Int, latestTimestamp: Timestamp?)?

    /// The stream starts at the filter's sequence number or `since` timestamp, or else at the first `readNextBatch`.
    package init(_ request: ChangesRequest, from cacheReader: CacheReader) {
        self.request = request
        self.cacheReader = cacheReader
        cursor = request.filter.afterSequenceNumber ?? request.filter.since.map { _ in 0 }
    }

    /// Returns an empty array if there are no new changes or no cache. No transaction stays open between calls.
    package mutating func readNextBatch() throws -> [Change] {
        do {
            return try cacheReader.withReadTransaction { try readBatch(from: $0, fileGeneration: $1.fileGeneration) }
        } catch CacheError.notFound {
            // If a cache is created later, all of its changes are new.
            cursor = cursor ?? 0
            return []
        }
    }

    private mutating func readBatch(from queries: QueryService, fileGeneration: Int) throws -> [Change] {
        let latestChange = try queries.reader.findLastChange()
        var start = cursor ?? latestChange?.sequenceNumber ?? 0
        if let lastRead, lastRead.fileGeneration != fileGeneration {
            // A replacement file may number its changes differently, so the stream resumes by timestamp.
            start = min(start, try lastRead.latestTimestamp.flatMap(queries.reader.findLastChange)?.sequenceNumber ?? 0)
        }
        cursor = start
        lastRead = (fileGeneration, latestChange?.timestamp)
        guard let latestChange, latestChange.sequenceNumber > start else { return [] }

        // The scope is resolved for each batch, because a pattern can match new lists.
        var filter = try request.resolveScope(in: queries).filter
        filter.afterSequenceNumber = start
        let changes = try queries.reader.fetchChanges(filter, limit: Self.batchSize)
        cursor = changes.count == Self.batchSize ? changes.last?.sequenceNumber : latestChange.sequenceNumber
        return changes
    }
}
