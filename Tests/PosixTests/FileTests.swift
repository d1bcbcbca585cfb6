import Glibc
import Posix
import TestSupport
import Testing

@Suite struct FileTests {
    private let directory: TemporaryDirectory

    init() throws {
        directory = try TemporaryDirectory()
        try directory.write("old".utf8, to: "file")
    }

    @Test func readToEndAcceptsExactlyTheMaxByteCount() throws {
        #expect(try File(path: directory["file"]).readToEnd(maxByteCount: 3) == Array("old".utf8))
    }

    @Test func readToEndThrowsAboveTheMaxByteCount() throws {
        let path = directory["file"]
        #expect(throws: SystemError(path, code: EFBIG)) { try File(path: path).readToEnd(maxByteCount: 2) }
    }

    @Test func createDirectoryCreatesParentsAndIsIdempotent() throws {
        for _ in 1...2 { try File.createDirectory(directory["a/b/c"], mode: 0o700) }
        #expect(["a", "a/b/c"].map { FileStatus(path: directory[$0])?.permissions } == [0o700, 0o700])
    }

    @Test func createDirectoryFailsUnderARegularFile() {
        let path = directory["file/a"]
        #expect(throws: SystemError(path, code: ENOTDIR)) { try File.createDirectory(path) }
    }

    @Test func bufferedWriterFlushesOnlyAboveItsThreshold() throws {
        let path = directory["output"]
        var writer = BufferedWriter(to: try File(path: path, flags: O_WRONLY | O_CREAT))
        var fileSizes: [Int?] = []
        for byteCount in [10, 100_000, 5] {
            writer.bytes += repeatElement(0, count: byteCount)
            try writer.flushIfFull()
            fileSizes.append(FileStatus(path: path)?.byteCount)
        }
        try writer.flush()
        #expect(fileSizes + [FileStatus(path: path)?.byteCount] == [0, 100_010, 100_010, 100_015])
    }

    @Test func missingLockFileIsNotLocked() {
        #expect(!FileLock.isHeld(path: directory["lock"], byteOffset: 0))
    }

    @Test func heldLockCannotBeAcquiredAgain() throws {
        let path = directory["lock"]
        let lock = try #require(try FileLock(path: path, byteOffset: 0, mode: 0o600))
        defer { withExtendedLifetime(lock) {} }
        #expect(try FileLock(path: path, byteOffset: 0, mode: 0o600) == nil)
        // Closing the descriptor of the failed attempt must not release the first lock.
        #expect(FileLock.isHeld(path: path, byteOffset: 0))
    }

    @Test func locksOnDifferentBytesAreIndependent() throws {
        let path = directory["lock"]
        let lock = try #require(try FileLock(path: path, byteOffset: 0, mode: 0o600))
        defer { withExtendedLifetime(lock) {} }
        #expect(!FileLock.isHeld(path: path, byteOffset: 1))
        #expect(try FileLock(path: path, byteOffset: 1, mode: 0o600) != nil)
    }

    @Test func directoryWatcherIgnoresReads() throws {
        let watcher = try #require(DirectoryWatcher(path: directory.path))
        _ = try directory.readText(of: "file")
        #expect(!watcher.file.waitUntilReadable(timeout: .zero))
    }

    @Test func directoryWatcherIsReadableUntilItsEventsAreDrained() throws {
        let watcher = try #require(DirectoryWatcher(path: directory.path))
        try directory.write("new".utf8, to: "file")
        #expect(watcher.file.waitUntilReadable(timeout: .zero))
        #expect(watcher.drainChangedNames().contains("file"))
        #expect(!watcher.file.waitUntilReadable(timeout: .zero))
    }
}
