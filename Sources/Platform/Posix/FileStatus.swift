import Glibc

/// The metadata of a file, as returned by `stat`.
package struct FileStatus {
    private var status = stat()

    /// Follows symbolic links. Returns nil if `stat` fails, for example because `path` does not exist.
    package init?(path: String) {
        guard stat(path, &status) == 0 else { return nil }
    }

    package init?(_ file: File) {
        guard fstat(file.descriptor, &status) == 0 else { return nil }
    }

    /// Returns whether the file system that contains `path` has less than 1 MB available.
    package static func isDiskFull(at path: String) -> Bool {
        var fileSystem = statvfs()
        guard statvfs(path, &fileSystem) == 0, fileSystem.f_blocks > 0 else { return false }
        return Double(fileSystem.f_bavail) * Double(fileSystem.f_frsize) < 1e6
    }

    /// Returns whether `path` is known not to exist.
    /// Returns false if a parent directory denies access, because the file may exist.
    package static func isAbsent(_ path: String) -> Bool { access(path, F_OK) != 0 && errno != EACCES }

    package static func isReadable(_ path: String) -> Bool { access(path, R_OK) == 0 }

    package func isSameFile(as other: FileStatus?) -> Bool { deviceID == other?.deviceID && inode == other?.inode }

    /// Returns whether both paths name the same file, or would do so once that file is created.
    package static func isSameLocation(_ path: String, _ otherPath: String) -> Bool {
        if let fileStatus = FileStatus(path: path) { return fileStatus.isSameFile(as: FileStatus(path: otherPath)) }
        let target = File.resolveSymbolicLinks(at: path)
        let otherTarget = File.resolveSymbolicLinks(at: otherPath)
        guard target.split(separator: "/").last == otherTarget.split(separator: "/").last else { return false }
        let otherDirectory = FileStatus(path: File.parentDirectory(of: otherTarget))
        return FileStatus(path: File.parentDirectory(of: target))?.isSameFile(as: otherDirectory) == true
    }

    package var byteCount: Int { status.st_size }
    package var deviceID: UInt { status.st_dev }
    package var inode: UInt { status.st_ino }
    package var permissions: mode_t { status.st_mode & 0o777 }
    package var linkCount: Int { Int(status.st_nlink) }
    var ownerID: uid_t { status.st_uid }
    var groupID: gid_t { status.st_gid }
    /// The permissions together with the set-ID and sticky bits.
    var modeBits: mode_t { status.st_mode & 0o7777 }
    /// The time of the last write, since the Unix epoch.
    package var modificationTime: Duration { Duration(status.st_mtim) }
    /// The time of the last write, rename or change of attributes, since the Unix epoch. No program can set it.
    package var statusChangeTime: Duration { Duration(status.st_ctim) }
    package var isRegularFile: Bool { status.st_mode & S_IFMT == S_IFREG }
    package var isOwnedByCurrentUser: Bool { status.st_uid == geteuid() }

    /// The user name of the owner, or `#UID` if the ID has no name.
    package var ownerName: String {
        getpwuid(status.st_uid).map { String(cString: $0.pointee.pw_name) } ?? "#\(status.st_uid)"
    }

    /// The name of the group, or `#GID` if the ID has no name.
    package var groupName: String {
        getgrgid(status.st_gid).map { String(cString: $0.pointee.gr_name) } ?? "#\(status.st_gid)"
    }
}
