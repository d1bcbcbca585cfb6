import FoundationEssentials
import Glibc

/// A temporary file that is moved to its destination atomically once it is completely written.
///
/// The file is created with `O_TMPFILE` and has no directory entry until `commit(to:)`, so a crash leaves nothing
/// behind. Whenever the file needs a temporary name, signals are blocked until that name is gone.
final class AtomicFileWriter {
    /// The value of `O_TMPFILE`, which the Glibc module does not export.
    private static let tmpfileFlag: Int32 = 0o20_000_000 | O_DIRECTORY
    private static let canLinkDescriptors = access("/proc/self/fd", X_OK) == 0

    let file: File
    private let temporaryPath: String
    private var existsAtTemporaryPath = false
    private var savedSignalMask: sigset_t?

    /// Creates the temporary file in `directory`. Errors refer to the file as `displayName`.
    init(in directory: String, displayName: String, mode: mode_t) throws {
        temporaryPath = "\(directory)/.ghcache-\(UUID().uuidString)"
        var descriptor = Self.canLinkDescriptors ? open(directory, Self.tmpfileFlag | O_WRONLY | O_CLOEXEC, mode) : -1
        if descriptor < 0 {
            var previousMask = Self.blockAllSignals()
            descriptor = open(temporaryPath, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)
            guard descriptor >= 0 else {
                defer { pthread_sigmask(SIG_SETMASK, &previousMask, nil) }
                throw SystemError(displayName)
            }
            existsAtTemporaryPath = true
            savedSignalMask = previousMask
        }
        file = File(descriptor: descriptor, name: displayName)
    }

    deinit {
        if existsAtTemporaryPath { unlink(temporaryPath) }
        if var savedSignalMask { pthread_sigmask(SIG_SETMASK, &savedSignalMask, nil) }
    }

    /// Moves the file to `path`, replacing any existing file.
    func commit(to path: String) throws {
        if !existsAtTemporaryPath {
            if createHardLink(at: path) { return }
            // Only `rename` replaces an existing file atomically, and it needs a source path.
            savedSignalMask = Self.blockAllSignals()
            guard createHardLink(at: temporaryPath) else { throw SystemError(file.name) }
            existsAtTemporaryPath = true
        }
        guard rename(temporaryPath, path) == 0 else { throw SystemError(file.name) }
        existsAtTemporaryPath = false
    }

    private func createHardLink(at path: String) -> Bool {
        linkat(AT_FDCWD, "/proc/self/fd/\(file.descriptor)", AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0
    }

    /// Blocks all signals on the calling thread, and returns the previous signal mask.
    private static func blockAllSignals() -> sigset_t {
        var allSignals = sigset_t()
        var previousMask = sigset_t()
        sigfillset(&allSignals)
        pthread_sigmask(SIG_BLOCK, &allSignals, &previousMask)
        return previousMask
    }
}
