import Concurrency
import GitHub
import Model
import Queries
import SyncEngine

/// The facts about a cache that `doctor` reports.
package struct CacheDiagnosis: Sendable {
    package let integrity: CacheIntegrity
    /// Nil if the cache's data is corrupt, or if the cache must be upgraded first.
    package var status: CacheStatus?
    /// The API URL or host that the cache was synced from.
    package var server: String?
    package var wasTokenUsed: Bool = false
}

/// The use cases of `doctor`. None of them changes the cache or takes its lock.
package enum DiagnosisService {
    /// `cache` must not allow maintenance.
    package static func diagnoseCache(_ cache: CacheReader) throws -> CacheDiagnosis {
        var diagnosis = CacheDiagnosis(integrity: try cache.checkIntegrity())
        guard diagnosis.integrity.indexState == .valid else { return diagnosis }
        try cache.withReadTransaction { queries in
            diagnosis.status = try queries.loadStatus(ofCacheAt: cache.path)
            diagnosis.server = try queries.findServer()
            diagnosis.wasTokenUsed = try queries.wasTokenUsed()
        }
        return diagnosis
    }

    /// Diagnoses the server and the token of `settings`, with the sources of `status`.
    @SyncActor package static func diagnoseServer(settings: SyncSettings, status: CacheStatus?) async -> ServerDiagnosis
    {
        let patterns = status?.groups.compactMap(\.subscription).filter(\.source.isPattern)
        return await ServerDiagnoser(settings: settings, clock: SystemClock())
            .diagnoseServer(lists: status?.lists ?? [], patterns: patterns ?? [])
    }
}
