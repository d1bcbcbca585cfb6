import Glibc

extension File {
    /// Creates the directory at `path` and any missing parents, like `mkdir -p`.
    package static func createDirectory(_ path: String, mode: mode_t = 0o777) throws {
        guard FileStatus(path: path) == nil else { return }
        if parentDirectory(of: path) != path { try createDirectory(parentDirectory(of: path), mode: mode) }
        guard mkdir(path, mode) == 0 || errno == EEXIST else { throw SystemError(path) }
    }

    package static func move(_ path: String, to newPath: String) throws {
        guard rename(path, newPath) == 0 else { throw SystemError(newPath) }
    }

    package static func removeIfPresent(_ path: String) throws {
        // On a read-only file system, `unlink` fails with `EROFS` even if the file does not exist.
        guard unlink(path) != 0 else { return }
        let error = SystemError(path)
        guard FileStatus.isAbsent(path) else { throw error }
    }

    /// Returns `path` without its last component, like `dirname`.
    package static func parentDirectory(of path: String) -> String {
        let directory = path.split(separator: "/").dropLast().joined(separator: "/")
        if path.hasPrefix("/") { return "/" + directory }
        return directory.isEmpty ? "." : directory
    }
}
