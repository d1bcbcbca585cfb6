import Arguments
import Model
import Posix
import TestSupport
import Testing

@testable import CLI

@Suite struct CacheLocationTests {
    private let home: TemporaryDirectory

    init() throws {
        home = try TemporaryDirectory()
        try home.write([], to: "service.db")
    }

    /// Returns a location for which the service's cache exists.
    private func makeLocation(explicitPath: String? = nil) -> CacheLocation {
        CacheLocation(
            explicitPath: explicitPath, environment: ["HOME": home.path], serviceCachePath: home["service.db"])
    }

    @Test(arguments: [
        ("status", ["HOME": "/h"], "/h/.local/share/ghcache/cache.db"),
        ("status", ["HOME": "/h", "XDG_DATA_HOME": "/data"], "/data/ghcache/cache.db"),
        ("status", ["HOME": "/h", "XDG_DATA_HOME": "relative"], "/h/.local/share/ghcache/cache.db"),
        ("status", ["GHCACHE_DB": "/variable.db"], "/variable.db"),
        ("status --db /flag.db", ["GHCACHE_DB": "/variable.db"], "/flag.db"),
        ("status --db=~/c.db", ["HOME": "/h"], "/h/c.db"),
    ])
    func writingPathIsResolved(commandLine: String, environment: [String: String], expectedPath: String) throws {
        let location = CacheLocation(try Arguments(commandLine: commandLine, environment: environment))
        #expect(location.writingConfiguration.path == expectedPath)
    }

    @Test func readsFallBackToTheServiceCache() { #expect(makeLocation().readingPath == home["service.db"]) }

    @Test func userCacheTakesPrecedenceOverTheServiceCache() throws {
        try File.createDirectory(home[".local/share/ghcache"])
        try home.write([], to: ".local/share/ghcache/cache.db")
        #expect(makeLocation().readingPath == home[".local/share/ghcache/cache.db"])
    }

    @Test func explicitPathDisablesTheFallback() { #expect(makeLocation(explicitPath: "/c.db").readingPath == "/c.db") }

    @Test func writingDuringFallbackIsAUsageError() {
        do {
            try makeLocation().requireNoServiceFallback("forget", ["mona"])
            Issue.record("Expected an error.")
        } catch {
            let diagnostic = Diagnostic(for: error)
            #expect(diagnostic.exitStatus == ExitStatus.usageError)
            #expect(diagnostic.oneLineText.contains("sudo -u ghcache ghcache forget mona --db \(home["service.db"])"))
        }
    }

    @Test(arguments: [("/state/c.db", 0o640), ("/other/c.db", 0o600)])
    func onlyACacheInTheStateDirectoryIsGroupReadable(path: String, expectedMode: Int) {
        let location = CacheLocation(explicitPath: path, environment: ["STATE_DIRECTORY": "/state"])
        #expect(Int(location.writingConfiguration.fileMode) == expectedMode)
    }
}
