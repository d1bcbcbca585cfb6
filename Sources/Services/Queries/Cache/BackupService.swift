import Model
import Store

/// Backs up and restores a cache, while other processes may be reading and syncing it.
package struct BackupService {
    private let configuration: CacheConfiguration

    package init(_ configuration: CacheConfiguration) { self.configuration = configuration }

    package func createBackup(at path: String) throws -> BackupResult {
        try CacheBackup.create(at: path, of: configuration)
    }

    package func restoreBackup(from path: String) throws -> RestoreResult {
        try CacheRestorer.restore(configuration, from: path)
    }
}
