import Glibc
import Model
import Posix
import Store
import TestSupport
import Testing

/// Each test starts while the daemon lock of a cache is held.
@Suite final class CacheLockTests {
    private let directory: TemporaryDirectory
    private let path: String
    private var lock: FileLock?

    init() throws {
        directory = try TemporaryDirectory()
        path = directory["data/cache.db"]
        _ = try CacheFile.openForWriting(at: path)
        lock = try CacheLock.daemon.tryAcquire(on: path)
    }

    @Test func symbolicLinkSharesTheLock() throws {
        try #require(symlink("data/cache.db", directory["link.db"]) == 0)
        #expect(try CacheLock.daemon.tryAcquire(on: directory["link.db"]) == nil)
    }

    @Test func hardLinkIsRefused() throws {
        let linkPath = directory["link.db"]
        try #require(link(path, linkPath) == 0)
        #expect(throws: CacheError.hardLink(path: linkPath)) { try CacheLock.daemon.tryAcquire(on: linkPath) }
    }

    @Test func originalPathStaysWritableAfterAHardLink() throws {
        try #require(link(path, directory["link.db"]) == 0)
        #expect(try CacheLock.syncing.tryAcquire(on: path) != nil)
    }

    @Test func lockOutlastsTheDeletionOfAllFiles() throws {
        for name in try directory.listFileNames(in: "data") { try File.removeIfPresent(directory["data/" + name]) }
        #expect(CacheLock.daemon.isHeld(on: path))
        #expect(try CacheLock.daemon.tryAcquire(on: path) == nil)
    }

    @Test func otherCacheInTheDirectoryHasItsOwnLock() throws {
        #expect(try CacheLock.daemon.tryAcquire(on: directory["data/other.db"]) != nil)
    }

    @Test func renewalFailsIfAnotherHolderLockedTheNewDirectory() throws {
        try File.move(directory["data"], to: directory["old"])
        try File.createDirectory(directory["data"])
        let otherLock = try #require(try CacheLock.daemon.tryAcquire(on: path))
        try withExtendedLifetime(otherLock) { try CacheLock.daemon.renew(&lock, on: path) }
        #expect(lock == nil)
    }
}
