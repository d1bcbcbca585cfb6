import Posix

extension TemporaryDirectory {
    package static let releasedFixturesPath =
        File.parentDirectory(of: File.parentDirectory(of: #filePath)) + "/StoreTests/Released"

    /// Copies the fixture of `format` to `cache.db` in this directory and returns its path.
    @discardableResult
    package func copyReleasedCache(format: Int = 1) throws -> String {
        try write(
            File(path: Self.releasedFixturesPath + "/format\(format).db").readToEnd(maxByteCount: 1 << 24),
            to: "cache.db")
        return self["cache.db"]
    }
}
