import Model
import Store

extension CacheFile {
    /// Opens the cache at `path` with the default configuration.
    package static func openForWriting(at path: String) throws -> CacheFile {
        try openForWriting(CacheConfiguration(path: path))
    }
}
