import Arguments
import Glibc
import Model
import Posix
import Queries
import Text

/// Resolves the cache path: an explicit path, else the user's cache, else (for reading) the system service's cache.
struct CacheLocation: Sendable {
    static let option: Option = Option(
        "db", valueName: "PATH", "Path of the cache file", completion: .paths, environmentVariable: "GHCACHE_DB")
    static let servicePath: String = "/var/lib/ghcache/cache.db"

    private let writingPath: String
    private let serviceCachePath: String
    private let fallsBackToService: Bool
    private let stateDirectory: String?

    init(_ arguments: Arguments) {
        self.init(explicitPath: arguments.value(for: Self.option), environment: arguments.environment)
    }

    init(explicitPath: String?, environment: [String: String], serviceCachePath: String = Self.servicePath) {
        let homeDirectory =
            environment["HOME"]?.nonEmpty ?? getpwuid(geteuid()).map { String(cString: $0.pointee.pw_dir) } ?? "."
        let xdgDataHome = environment["XDG_DATA_HOME"].flatMap { $0.hasPrefix("/") ? $0 : nil }
        if let explicitPath {
            // The shell does not expand `~` in `--db=~/x` or in an environment file.
            writingPath = explicitPath.droppingPrefixIgnoringCase("~/").map { homeDirectory + "/" + $0 } ?? explicitPath
        } else {
            writingPath = (xdgDataHome ?? homeDirectory + "/.local/share") + "/ghcache/cache.db"
        }
        self.serviceCachePath = serviceCachePath
        fallsBackToService =
            explicitPath == nil && FileStatus(path: writingPath) == nil && !FileStatus.isAbsent(serviceCachePath)
        stateDirectory = environment["STATE_DIRECTORY"]
    }

    var readingPath: String { fallsBackToService ? serviceCachePath : writingPath }
    var readingConfiguration: CacheConfiguration { Self.makeConfiguration(path: readingPath) }

    /// With `allowsMaintenance` false, reading never migrates the cache or rebuilds its search index.
    func makeReader(allowsMaintenance: Bool = true) -> CacheReader {
        CacheReader(readingConfiguration, allowsMaintenance: allowsMaintenance)
    }

    /// A cache is readable only by its owner, except that a service's cache is also readable by its group.
    var writingConfiguration: CacheConfiguration {
        let isShared = writingPath == serviceCachePath || File.parentDirectory(of: writingPath) == stateDirectory
        var configuration = Self.makeConfiguration(path: writingPath)
        if isShared { configuration.fileMode = 0o640 }
        return configuration
    }

    /// Throws if reads fall back to the service's cache. A new user cache would shadow that cache in every later
    /// query, so creating one requires an explicit `--db`.
    func requireNoServiceFallback(_ commandName: String, _ operands: [String]) throws {
        guard fallsBackToService else { return }
        throw Diagnostic(
            refusedCommandName: commandName, operands: operands, servicePath: serviceCachePath, userPath: writingPath)
    }

    private static func makeConfiguration(path: String) -> CacheConfiguration {
        var configuration = CacheConfiguration(path: path)
        configuration.onMaintenance = { $0.print() }
        return configuration
    }
}
