/// The progress of a migration or of a search index rebuild.
package enum MaintenanceEvent: Hashable, Sendable {
    /// Another process holds the sync lock.
    case waitingForLock
    case migrationStarted(accountCount: Int)
    case indexRebuildStarted(accountCount: Int)
    /// The last event has `indexedCount` equal to `accountCount`.
    case progress(indexedCount: Int, accountCount: Int)
}
