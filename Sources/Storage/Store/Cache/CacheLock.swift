import Glibc
import Model
import Posix

/// An interprocess lock that lets only one process at a time sync a cache, run its daemon or run its hook.
/// The raw value is the locked byte offset in the cache's `.lock` file.
package enum CacheLock: Int, Sendable {
    case syncing = 0
    case daemon = 1
    case hook = 2

    private static let pollIntervalMicroseconds: UInt32 = 100_000

    /// Returns nil if another process holds the lock.
    package func tryAcquire(on cachePath: String) throws -> FileLock? {
        try tryAcquire(for: CacheConfiguration(path: cachePath))
    }

    /// Acquires the lock again unless `lock` is still in effect, which it is not after the cache's directory was deleted
    /// or renamed. Afterwards `lock` is nil if another process holds the lock.
    package func renew(_ lock: inout FileLock?, on cachePath: String) throws {
        guard lock?.isCurrent != true else { return }
        lock = nil
        lock = try tryAcquire(on: cachePath)
    }

    /// Blocks the thread until the lock is acquired, and reports `.waitingForLock` once if the wait is not brief.
    /// Returns nil as soon as `isNeeded`, which precedes each attempt, returns false.
    package func acquire(
        for configuration: CacheConfiguration, while isNeeded: () throws -> Bool = { true }
    ) throws -> FileLock? {
        var failedAttemptCount = 0
        while try isNeeded() {
            if let lock = try tryAcquire(for: configuration) { return lock }
            failedAttemptCount += 1
            // A reader holds the lock briefly to checkpoint the WAL, so the first failed attempt is not reported.
            if failedAttemptCount == 2 { configuration.onMaintenance(.waitingForLock) }
            usleep(Self.pollIntervalMicroseconds)
        }
        return nil
    }

    package func isHeld(on cachePath: String) -> Bool {
        FileLock.isHeld(path: CachePaths(cachePath).lock, byteOffset: rawValue)
    }

    private func tryAcquire(for configuration: CacheConfiguration) throws -> FileLock? {
        let paths = CachePaths(configuration.path)
        try paths.rejectHardLink()
        let fileStatus = FileStatus(path: paths.database)
        return try FileLock(
            path: paths.lock, byteOffset: rawValue, mode: fileStatus?.permissions ?? configuration.fileMode)
    }
}
