import Glibc

extension File {
    /// The owner and mode of a file that replaces another.
    package enum Attributes {
        /// Those of the replaced file. A new file gets the defaults.
        case preserved
        case copied(from: FileStatus)
        /// The current user and exactly this mode.
        case mode(mode_t)
    }

    /// Linux follows at most this many symbolic links in a path.
    private static let maxSymbolicLinkCount = 40

    /// Atomically and durably replaces the file at `path` with the output of `writeContents`.
    /// The mode and owner of an existing file are preserved, and symbolic links are followed.
    package static func replaceAtomically(_ path: String, with writeContents: (File) throws -> Void) throws {
        try replaceAtomically(path, isDurable: true, attributes: .preserved, with: writeContents)
    }

    /// Atomically replaces the file at `path`. If `isDurable` is true, the change is flushed to disk with `fsync`.
    package static func replaceAtomically(
        _ path: String, isDurable: Bool = true, attributes: Attributes = .preserved,
        with writeContents: (File) throws -> Void
    ) throws {
        let oldStatus = FileStatus(path: path)
        guard oldStatus != nil || errno == ENOENT else { throw SystemError(path) }
        if let oldStatus {
            // /dev/stdout may resolve to a file that the shell opened for appending.
            if oldStatus.isSameFile(as: FileStatus(.standardOutput)) { return try writeContents(.standardOutput) }
            // Renaming over a device or a pipe would destroy it.
            if !oldStatus.isRegularFile { return try writeContents(File(path: path, flags: O_WRONLY)) }
        }
        let targetPath = resolveSymbolicLinks(at: path)
        let directoryPath = parentDirectory(of: targetPath)
        let usesDefaults = if case .preserved = attributes { oldStatus == nil } else { false }
        let writer = try AtomicFileWriter(in: directoryPath, displayName: path, mode: usesDefaults ? 0o666 : 0o600)
        try writeContents(writer.file)
        switch attributes {
        case .preserved: if let oldStatus { writer.file.copyOwnerAndMode(from: oldStatus) }
        case .copied(let status): writer.file.copyOwnerAndMode(from: status)
        case .mode(let mode): fchmod(writer.file.descriptor, mode)
        }
        guard !isDurable || fsync(writer.file.descriptor) == 0 else { throw SystemError(path) }
        try writer.commit(to: targetPath)
        // A directory can be writable but not readable, so a failure to open it is not an error.
        if isDurable, let directory = try? File(path: directoryPath) { fsync(directory.descriptor) }
    }

    /// Returns the final target of the symbolic links at `path`. The target need not exist.
    package static func resolveSymbolicLinks(at path: String) -> String {
        var targetPath = path
        var buffer = [UInt8](repeating: 0, count: Int(PATH_MAX))
        for _ in 0..<maxSymbolicLinkCount {
            let byteCount = readlink(targetPath, &buffer, buffer.count)
            guard byteCount > 0 else { break }
            let target = String(decoding: buffer[..<byteCount], as: UTF8.self)
            targetPath = target.hasPrefix("/") ? target : parentDirectory(of: targetPath) + "/" + target
        }
        return targetPath
    }

    private func copyOwnerAndMode(from status: FileStatus) {
        // Only root can change the owner, so other users fall back to changing only the group.
        if fchown(descriptor, status.ownerID, status.groupID) != 0 { _ = fchown(descriptor, .max, status.groupID) }
        fchmod(descriptor, status.modeBits)
    }
}
