import Posix

/// A lockfile on disk. If `path` is nil, the content is empty and `save` does nothing.
struct StoredLockfile {
    private(set) var content = HandleLockfile()
    private let path: String?
    private var exists = false

    init(path: String?, mayBeMissing: Bool) throws {
        self.path = path
        guard let path else { return }
        exists = !FileStatus.isAbsent(path)
        guard exists else {
            if mayBeMissing { return }
            throw CheckError.missingLockfile(path: path)
        }
        let bytes = try File(path: path).readToEnd(maxByteCount: ParseLimits.maxFileByteCount)
        do {
            content = try HandleLockfile(bytes)
        } catch {
            var converter = TextLocationConverter(bytes)
            throw CheckError.invalidLockfile(path: path, line: converter.location(of: error.offset).line, error)
        }
    }

    mutating func save(_ newContent: HandleLockfile) throws {
        guard let path, newContent != content || !exists else { return }
        try File.createDirectory(File.parentDirectory(of: path))
        try File.replaceAtomically(path) { try $0.write(newContent.bytes) }
        content = newContent
        exists = true
    }
}
