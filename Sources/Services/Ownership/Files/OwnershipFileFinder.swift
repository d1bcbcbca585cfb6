import Glibc
import Posix

/// Finds the ownership files under a directory, with `git ls-files` in a repository and a directory walk elsewhere.
struct OwnershipFileFinder {
    private struct DirectoryEntry {
        let name: String
        let isDirectory: Bool
    }

    private let environment: [String: String]
    /// One error for each directory that the walk could not open.
    private(set) var directoryErrors: [SystemError] = []

    init(environment: [String: String]) { self.environment = environment }

    static func isDirectory(_ path: String) -> Bool { FileStatus(path: path + "/") != nil }

    /// Returns the canonical absolute form of `path`, or nil if `realpath` fails.
    static func resolvePath(_ path: String) -> String? {
        guard let resolvedPath = realpath(path, nil) else { return nil }
        defer { free(resolvedPath) }
        return String(cString: resolvedPath)
    }

    /// Returns the sorted paths of the ownership files under `directory`, except those that git ignores.
    ///
    /// A symbolic link is included only if it resolves to a regular file inside `directory`.
    /// - Throws: `GitError` if git fails in a repository.
    mutating func findFiles(in directory: String) throws -> [String] {
        var prefix = directory.hasSuffix("/") ? directory : directory + "/"
        if prefix == "./" { prefix = "" }
        let rootPath = Self.resolvePath(directory) ?? directory
        return try listCandidates(under: prefix).sorted().filter { Self.shouldRead($0, rootPath: rootPath) }
    }

    private static func shouldRead(_ path: String, rootPath: String) -> Bool {
        var status = stat()
        // Git also lists tracked files that were deleted. Any other error is reported when the file is opened.
        guard lstat(path, &status) == 0 else { return errno != ENOENT }
        guard status.st_mode & S_IFMT == S_IFLNK else { return status.st_mode & S_IFMT == S_IFREG }
        return FileStatus(path: path)?.isRegularFile == true && resolvePath(path)?.hasPrefix(rootPath + "/") == true
    }

    /// Returns the paths of the ownership files under `prefix`, which is a directory path with a trailing slash, or is
    /// empty for the working directory.
    private mutating func listCandidates(under prefix: String) throws -> [String] {
        // If the path cannot be resolved, the walk cannot open the directory either and records the error.
        guard let directory = Self.resolvePath(prefix + "."),
            let git = GitWorkingDirectory(path: directory, environment: environment)
        else { return try walkDirectory(prefix) }
        let relativePaths = try git.listFiles(where: HandleFormat.isOwnershipFile)
        // An ignored directory is searched if the user passes it explicitly.
        if relativePaths.isEmpty, try git.isIgnored() { return try walkDirectory(prefix) }
        return relativePaths.map { prefix + $0 }
    }

    /// Returns the paths of the ownership files under `prefix`. Applies no ignore rules, except in the repositories
    /// that the walk encounters.
    private mutating func walkDirectory(_ prefix: String) throws -> [String] {
        var paths: [String] = []
        for entry in readEntries(of: prefix + ".") {
            let path = prefix + entry.name
            if entry.isDirectory {
                let isRepository = FileStatus(path: path + "/.git") != nil
                paths += try isRepository ? listCandidates(under: path + "/") : walkDirectory(path + "/")
            } else if HandleFormat.isOwnershipFile(path: entry.name) {
                paths.append(path)
            }
        }
        return paths
    }

    private mutating func readEntries(of directory: String) -> [DirectoryEntry] {
        guard let stream = opendir(directory) else {
            directoryErrors.append(SystemError(File.parentDirectory(of: directory)))
            return []
        }
        defer { closedir(stream) }
        var entries: [DirectoryEntry] = []
        while let entry = readdir(stream), let namePointer = entry.pointer(to: \.d_name) {
            let name = String(cString: UnsafeRawPointer(namePointer).assumingMemoryBound(to: CChar.self))
            guard name != ".", name != "..", name != ".git" else { continue }
            var isDirectory = Int(entry.pointee.d_type) == DT_DIR
            if Int(entry.pointee.d_type) == DT_UNKNOWN {
                var status = stat()
                isDirectory = lstat(directory + "/" + name, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
            }
            entries.append(DirectoryEntry(name: name, isDirectory: isDirectory))
        }
        return entries
    }
}
