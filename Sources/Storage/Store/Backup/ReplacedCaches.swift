import FoundationEssentials
import Posix

/// The copies that `restore` keeps of the caches that it replaces. The latest is `replaced-cache.db` in the cache's
/// directory, and earlier ones are `replaced-cache.1.db`, `replaced-cache.2.db` and so on, oldest first.
package struct ReplacedCaches {
    private static let namePrefix = "replaced-cache."
    private static let latestName = namePrefix + "db"

    private let cachePaths: CachePaths

    package init(ofCacheAt path: String) { cachePaths = CachePaths(path) }

    /// Returns the paths of the existing copies.
    package func findPaths() -> [String] {
        // A directory can be searchable but not readable. The name of the latest copy is known without a listing.
        let names = (try? FileManager.default.contentsOfDirectory(atPath: cachePaths.directory)) ?? [Self.latestName]
        let copyNames = names.filter { $0.hasPrefix(Self.namePrefix) && $0.hasSuffix(".db") }
        return copyNames.sorted().map(makePath).filter { !FileStatus.isAbsent($0) && !cachePaths.containsFile(at: $0) }
    }

    /// Returns an unused path for the next copy. If the latest copy has to be renamed for that, `earlierCopyPath` is its
    /// new path. Neither the cache nor the file at `backupPath` is renamed.
    func makeUnusedPath(preserving backupPath: String) throws -> (path: String, earlierCopyPath: String?) {
        let latestPath = makePath(name: Self.latestName)
        if FileStatus.isSameLocation(latestPath, backupPath) || cachePaths.containsFile(at: latestPath) {
            return (findUnusedNumberedPath(), nil)
        }
        guard !FileStatus.isAbsent(latestPath) else { return (latestPath, nil) }
        let numberedPath = findUnusedNumberedPath()
        try File.move(latestPath, to: numberedPath)
        try CachePaths(latestPath).moveWAL(to: CachePaths(numberedPath))
        return (latestPath, numberedPath)
    }

    private func findUnusedNumberedPath() -> String {
        var number = 1
        while FileStatus(path: makePath(name: Self.namePrefix + "\(number).db")) != nil { number += 1 }
        return makePath(name: Self.namePrefix + "\(number).db")
    }

    private func makePath(name: String) -> String { cachePaths.directory + "/" + name }
}
