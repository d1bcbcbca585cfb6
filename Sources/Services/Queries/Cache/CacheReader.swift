import Model
import Posix
import SQLite
import SearchIndex
import Store
import Synchronization

/// Provides read transactions on a cache. The file is opened on first use and reopened after it is replaced.
/// `CacheWatcher` reports when to read again. Only `interrupt` may be called from a second thread.
package final class CacheReader: @unchecked Sendable {
    /// A value that changes whenever the cache's contents may have changed.
    package struct Version: Hashable, Sendable {
        /// The number of times that a file has been opened at the path.
        package let fileGeneration: Int
        let revision: Int
    }

    private let configuration: CacheConfiguration
    private let allowsMaintenance: Bool
    private var openFile: (cache: CacheFile, fileStatus: FileStatus?)?
    private var fileGeneration = 0
    private let interruptHandle = Mutex<InterruptHandle?>(nil)

    /// If `allowsMaintenance` is false, the reader never writes, and throws if the cache needs maintenance.
    package init(_ configuration: CacheConfiguration, allowsMaintenance: Bool = true) {
        self.configuration = configuration
        self.allowsMaintenance = allowsMaintenance
    }

    package convenience init(path: String) { self.init(CacheConfiguration(path: path)) }

    package var path: String { configuration.path }

    /// Whether the open file is still the one at `path`. If it is not, the caller must release every `Reader` before
    /// the next transaction. A checkpoint also makes this false, because it cannot be told from a `cp` over the file.
    package var isCurrent: Bool {
        guard let openFile, !openFile.cache.needsReopening, let fileStatus = FileStatus(path: path) else {
            return false
        }
        return fileStatus.isSameFile(as: openFile.fileStatus)
            && fileStatus.statusChangeTime == openFile.fileStatus?.statusChangeTime
    }

    /// Calls `body` in a read transaction, or throws if the cache does not exist. If the search index is unreadable,
    /// the index is repaired and `body` is called a second time.
    package func withReadTransaction<Result>(
        at now: Timestamp = .now, _ body: (QueryService, Version) throws -> Result
    ) throws -> Result {
        do {
            return try runTransaction(at: now, body)
        } catch let error as SearchIndexError where allowsMaintenance {
            try CacheFile.repairIndex(after: error, configuration)
            if error == .corruptAfterOutput { throw CacheError.indexRebuiltDuringOutput(path: path) }
        } catch let error as SQLiteError where error.kind == .corrupt && allowsMaintenance {
            guard try CacheFile.hasRepairableDamage(at: path) else { throw error }
            try CacheFile.repairIndex(after: .corrupt, configuration)
            // The error does not tell whether `body` has produced output, so `body` is not repeated.
            throw CacheError.indexRebuiltDuringOutput(path: path)
        }
        do {
            return try runTransaction(at: now, body)
        } catch is SearchIndexError {
            throw CacheError.indexUnreadableAfterRepair(path: path)
        }
    }

    /// Discards the search index and builds it again.
    package func rebuildIndex() throws {
        _ = try openCacheIfNeeded()
        try CacheFile.repairIndex(after: .corrupt, configuration)
    }

    private func runTransaction<Result>(
        at now: Timestamp, _ body: (QueryService, Version) throws -> Result
    ) throws -> Result {
        let cache = try openCacheIfNeeded()
        var startRevision: Int?
        defer { if allowsMaintenance, let startRevision { cache.checkpointIfBlockedByRead(since: startRevision) } }
        return try cache.withQueryService(at: now) { queries in
            let revision = try queries.reader.readDataVersion()
            startRevision = revision
            return try body(queries, Version(fileGeneration: fileGeneration, revision: revision))
        }
    }

    package func withReadTransaction<Result>(
        at now: Timestamp = .now, _ body: (QueryService) throws -> Result
    ) throws -> Result {
        try withReadTransaction(at: now) { queries, _ in try body(queries) }
    }

    /// Returns whether `filePath` names one of the cache's files, directly or through a link.
    package func isCacheFile(_ filePath: String) -> Bool { CachePaths(path).containsFile(at: filePath) }

    /// Makes the running SQL statement fail with an interruption error.
    package func interrupt() { interruptHandle.withLock { $0?.interrupt() } }

    private func openCacheIfNeeded() throws -> CacheFile {
        if let openFile, isCurrent { return openFile.cache }
        let fileStatus = FileStatus(path: path)
        // The old connection is closed first, because closing it later would release the new connection's locks on the
        // WAL and shared-memory files.
        interruptHandle.withLock { $0 = nil }
        openFile = nil
        let cache =
            try allowsMaintenance ? CacheFile.openAfterMaintenance(configuration) : CacheFile.openForReading(at: path)
        openFile = (cache, fileStatus)
        fileGeneration += 1
        interruptHandle.withLock { $0 = cache.interruptHandle }
        return cache
    }
}
