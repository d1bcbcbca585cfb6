import Arguments
import Model
import Posix
import TestSupport
import Testing

@testable import CLI

@Suite struct CompleterTests {
    private let cache: CacheFixture

    /// The second account has an invalid login, which must never be a candidate.
    init() throws { cache = try CacheFixture([.mona, .makeSample(2, "mo na;")]) }

    private func listCandidates(for line: String, cachePath: String? = nil) -> [String] {
        let environment = ["GHCACHE_DB": cachePath ?? cache.directory["cache.db"]]
        return Completer(.ghcache, line: "ghcache " + line, environment: environment).makeOutput().split(
            separator: "\n"
        ).map(String.init)
    }

    @Test(arguments: [
        ("qu", ["query"]), ("query --rev", ["--reverse"]), ("check ", [":paths"]), ("show MO", ["mona"]),
        ("show @mo", ["@mona"]),
        ("untrack ", ["org:acme"]), ("sync followers:m", ["followers:mona"]), ("query -in:o", ["-in:org:acme"]),
        ("query language:s", ["language:swift"]), ("query --fields id,logi", ["id,login"]),
        ("query --json id,logi", ["id,login"]), ("query or", ["org:"]), ("query -org:a", ["-org:acme"]),
        ("query user:m", ["user:mona"]), ("query role:owner,ad", ["role:owner,admin"]), ("query jo", ["joined:"]),
        ("query language:go,s", ["language:go,swift"]), ("query --group-by r", ["role"]),
    ])
    func partialWordIsCompleted(line: String, expectedCandidates: [String]) {
        #expect(listCandidates(for: line) == expectedCandidates)
    }

    @Test(arguments: ["--db ", "--db="]) func dbFlagOverridesTheEnvironment(flag: String) {
        let line = "show \(flag)\(cache.directory["cache.db"]) mo"
        #expect(listCandidates(for: line, cachePath: cache.directory["absent.db"]) == ["mona"])
    }

    @Test func missingCacheYieldsNoCandidatesAndIsNotCreated() throws {
        let directory = try TemporaryDirectory()
        #expect(listCandidates(for: "show mo", cachePath: directory["cache.db"]) == [])
        #expect(try directory.listFileNames() == [])
    }

    @Test(arguments: ["show ", "untrack ", "query language:"]) func format2CacheIsNotModified(line: String) throws {
        let directory = try TemporaryDirectory()
        let cachePath = try directory.copyReleasedCache(format: 2)
        let originalBytes = try directory.readBytes(of: "cache.db")
        _ = listCandidates(for: line, cachePath: cachePath)
        #expect(try directory.readBytes(of: "cache.db") == originalBytes)
        let walByteCount = FileStatus(path: cachePath + "-wal")?.byteCount ?? 0
        #expect(walByteCount == 0)
    }
}
