import Glibc

/// An exclusive advisory lock on one byte of a lock file.
/// The kernel releases the lock when the last copy of this value is destroyed or the process exits.
///
/// The holder also takes a shared lock on one byte of the lock file's directory, which keeps other processes out if
/// the lock file is deleted. A directory cannot be opened for writing, so that lock cannot be an exclusive one.
package struct FileLock: Sendable {
    // These are `F_OFD_GETLK` and `F_OFD_SETLK`, which the Glibc module does not export.
    // Such locks belong to the open file description rather than to the process.
    private static let getLockCommand: Int32 = 36
    private static let setLockCommand: Int32 = 37

    private let file: File
    private let directory: File?

    /// Acquires the lock without blocking, and creates the file with `mode` if necessary.
    /// Returns nil if the lock is already held.
    package init?(path: String, byteOffset: Int, mode: mode_t) throws {
        file = try File(path: path, flags: O_RDWR | O_CREAT, mode: mode)
        guard Self.setLock(F_WRLCK, on: file, byteOffset: byteOffset) else {
            guard errno == EAGAIN || errno == EACCES else { throw SystemError(path) }
            return nil
        }
        // If the directory is unreadable or its file system cannot lock it, the lock file alone provides the exclusion.
        directory = try? File(path: File.parentDirectory(of: path))
        guard let directory else { return }
        let directoryOffset = Self.computeDirectoryOffset(path: path, byteOffset: byteOffset)
        _ = Self.setLock(F_RDLCK, on: directory, byteOffset: directoryOffset)
        if Self.hasOtherHolder(on: directory, byteOffset: directoryOffset) { return nil }
    }

    /// Whether the locked file is still the one at its path.
    package var isCurrent: Bool { FileStatus(file)?.isSameFile(as: FileStatus(path: file.name)) == true }

    /// Tests the lock without acquiring it, so the test never makes another process fail to acquire it.
    package static func isHeld(path: String, byteOffset: Int) -> Bool {
        let lockedBytes = [
            (path, byteOffset),
            (File.parentDirectory(of: path), computeDirectoryOffset(path: path, byteOffset: byteOffset)),
        ]
        return lockedBytes.contains { path, byteOffset in
            // The lock file does not exist before the first lock, so a file that cannot be opened counts as unlocked.
            guard let file = try? File(path: path) else { return false }
            return hasOtherHolder(on: file, byteOffset: byteOffset)
        }
    }

    private static func setLock(_ type: Int32, on file: File, byteOffset: Int) -> Bool {
        var request = makeLockRequest(type, byteOffset: byteOffset)
        return fcntl(file.descriptor, setLockCommand, &request) == 0
    }

    private static func hasOtherHolder(on file: File, byteOffset: Int) -> Bool {
        var request = makeLockRequest(F_WRLCK, byteOffset: byteOffset)
        return fcntl(file.descriptor, getLockCommand, &request) == 0 && request.l_type != F_UNLCK
    }

    private static func makeLockRequest(_ type: Int32, byteOffset: Int) -> flock {
        flock(l_type: Int16(type), l_whence: Int16(SEEK_SET), l_start: byteOffset, l_len: 1, l_pid: 0)
    }

    /// Returns 62 bits of the FNV-1a hash of the file name and `byteOffset`, which is the same in every process.
    private static func computeDirectoryOffset(path: String, byteOffset: Int) -> Int {
        let key = "\(path.split(separator: "/").last ?? "")/\(byteOffset)"
        let hash = key.utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        return Int(hash >> 2)
    }
}
