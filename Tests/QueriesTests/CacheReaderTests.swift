import Glibc
import Model
import Posix
import Queries
import Store
import TestSupport
import Testing

extension CacheWatcher {
    /// Returns true once `condition` holds after a reload. The timeout only guards against a hang.
    fileprivate mutating func waitUntil(_ condition: () -> Bool) -> Bool {
        let deadline = ContinuousClock.now + .seconds(120)
        while ContinuousClock.now < deadline {
            if waitForEvents(timeout: deadline - .now).shouldReload && condition() { return true }
        }
        return false
    }
}

extension CacheReader {
    fileprivate func containsLogin(_ login: String) -> Bool {
        // A missing cache and a missing account both mean false.
        (try? withReadTransaction { queries, _ in try queries.resolveAccount(login: login) }) != nil
    }
}

@Test func readerOpensNewCacheAndReopensReplacedCache() throws {
    let directory = try TemporaryDirectory()
    let path = directory["not/there/cache.db"]
    let reader = CacheReader(path: path)
    var watcher = CacheWatcher(path: path)
    #expect(throws: CacheError.notFound(path: path)) { try reader.withReadTransaction { _, _ in } }

    for account in [Account.mona, .makeSample(2, "hubot")] {
        let fixture = try CacheFixture([account])
        try fixture.cache.checkpointWAL(timeout: .seconds(1))
        try File.createDirectory(File.parentDirectory(of: path))
        try directory.write(fixture.directory.readBytes(of: "cache.db"), to: "not/there/cache.db")
        #expect(watcher.waitUntil { reader.containsLogin(account.login) })
    }
    #expect(!reader.containsLogin("mona"))
}

@Test func reloadsRepeatWhileWALIsNotEmpty() throws {
    let fixture = try CacheFixture([.mona])
    var watcher = CacheWatcher(path: fixture.cache.path)
    var reloadCount = 0
    #expect(
        watcher.waitUntil {
            reloadCount += 1
            return reloadCount == 2
        })
}

@Test func commitThroughSymlinkTriggersReloadAndChangesVersion() throws {
    let fixture = try CacheFixture([.mona])
    let directory = try TemporaryDirectory()
    try fixture.cache.checkpointWAL(timeout: .seconds(1))
    #expect(symlink(fixture.cache.path, directory["link.db"]) == 0)
    let reader = CacheReader(path: directory["link.db"])
    var watcher = CacheWatcher(path: reader.path)
    let initialVersion = try reader.withReadTransaction { $1 }
    #expect(try reader.withReadTransaction { $1 } == initialVersion)

    try fixture.addAccounts([.makeSample(2, "hubot")], to: "org:acme")
    #expect(watcher.waitUntil { reader.containsLogin("hubot") })
    #expect(try reader.withReadTransaction { $1 } != initialVersion)
}

@Test func writeToUnwatchedFileSendsNoNotification() throws {
    let directory = try TemporaryDirectory()
    let files = try ["cache.db", "other"].map { try File(path: directory[$0], flags: O_WRONLY | O_CREAT) }
    var watcher = try #require(DirectoryWatcher(path: directory.path))
    watcher.watchWrites(to: ["cache.db", "cache.db-wal"])
    try files[1].write("x")
    #expect(!watcher.file.waitUntilReadable(timeout: .zero))
    try files[0].write("x")
    #expect(watcher.drainChangedNames() == ["cache.db"])
}
