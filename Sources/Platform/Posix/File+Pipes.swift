import Glibc

extension File {
    /// Creates a pipe whose ends are closed on exec. Errors refer to both ends as `name`.
    package static func makePipe(named name: String) throws -> (reader: File, writer: File) {
        var descriptors: [Int32] = [0, 0]
        guard Glibc.pipe(&descriptors) == 0 else { throw SystemError(name) }
        for descriptor in descriptors { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
        return (File(descriptor: descriptors[0], name: name), File(descriptor: descriptors[1], name: name))
    }

    /// Whether the file is the write end of a pipe. `poll` returns such a file only after the read end is closed.
    package var isPipeWriter: Bool {
        var status = stat()
        return fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFIFO
            && fcntl(descriptor, F_GETFL) & O_ACCMODE == O_WRONLY
    }
}
