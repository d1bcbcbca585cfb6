import Model
import Posix

/// The parsed documents for a list of paths. A file that several paths refer to is read once.
package struct DocumentSet: Sendable {
    package var documents: [Document] = []
    /// One error for each file or directory that could not be read. Such an error does not stop the loading.
    package private(set) var readErrors: [SystemError] = []

    /// Loads `paths`, each of which is a file, a directory to search, or `-` for standard input.
    /// - Throws: `GitError` if a directory is inside a repository and git fails.
    package init(paths: [String], environment: [String: String]) throws {
        var aliasFinder = AliasFinder()
        var pathsByInode: [UInt: String] = [:]
        for path in try paths.flatMap({ try expandPath($0, environment: environment) }) {
            do {
                let file = try path == "-" ? File.standardInput : File(path: path)
                let previousPath = FileStatus(file).flatMap { pathsByInode.updateValue(path, forKey: $0.inode) }
                if let previousPath, Self.isSameDocument(previousPath, path) { continue }
                let bytes = try file.readToEnd(maxByteCount: ParseLimits.maxFileByteCount)
                documents.append(Document(path: path, bytes: bytes, aliases: aliasFinder.findAliases(for: path)))
            } catch let error as SystemError {
                readErrors.append(error)
            }
        }
    }

    /// The distinct handles in all documents.
    package var handles: Set<Handle> { Set(documents.lazy.flatMap(\.mentions).map(\.handle)) }

    /// Returns the ownership files under `path` if it is a directory, and `path` itself otherwise.
    private mutating func expandPath(_ path: String, environment: [String: String]) throws -> [String] {
        guard path != "-", OwnershipFileFinder.isDirectory(path) else { return [path] }
        var finder = OwnershipFileFinder(environment: environment)
        defer { readErrors += finder.directoryErrors }
        return try finder.findFiles(in: path)
    }

    /// Returns whether both paths resolve to the same file and their names select the same format.
    private static func isSameDocument(_ firstPath: String, _ secondPath: String) -> Bool {
        OwnershipFileFinder.resolvePath(firstPath) == OwnershipFileFinder.resolvePath(secondPath)
            && HandleFormat(path: firstPath) == HandleFormat(path: secondPath)
    }
}
