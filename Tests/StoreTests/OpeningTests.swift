import Dispatch
import Model
import Posix
import SQLite
import Synchronization
import TestSupport
import Testing

@testable import Store

@Test func openForReadingDoesNotCreateTheCache() throws {
    let directory = try TemporaryDirectory()
    #expect(throws: CacheError.notFound(path: directory["a/cache.db"])) {
        try CacheFile.openForReading(at: directory["a/cache.db"])
    }
    #expect(try directory.listFileNames() == [])
}

@Test func newCacheFilesHaveMode600() throws {
    let fixture = try CacheFixture([.mona])
    let fileModes = try fixture.directory.listFileNames().map { FileStatus(path: fixture.directory[$0])?.permissions }
    #expect(fileModes == [0o600, 0o600, 0o600, 0o600])
}

@Test func openForWritingRejectsInvalidFilesWithoutModifyingThem() throws {
    let fixture = try CacheFixture([.mona])
    let directory = fixture.directory
    try fixture.cache.checkpointWAL(timeout: .zero)
    let cacheBytes = try directory.readBytes(of: "cache.db")
    try directory.write(cacheBytes.prefix(cacheBytes.count / 2), to: "truncated.db")
    try directory.write(String(repeating: "notes ", count: 100).utf8, to: "text.db")
    try directory.write([], to: "other.db")
    try Connection(path: directory["other.db"], isReadOnly: false).execute(script: "CREATE TABLE recipes (name)")
    try directory.write(cacheBytes, to: "newer.db")
    try Connection(path: directory["newer.db"], isReadOnly: false).execute(script: "PRAGMA user_version = 99")

    func expectOpenToFail(_ name: String) throws -> (any Error)? {
        let originalBytes = try directory.readBytes(of: name)
        let error = #expect(throws: (any Error).self) { try CacheFile.openForWriting(at: directory[name]) }
        #expect(try directory.readBytes(of: name) == originalBytes)
        return error
    }
    #expect((try expectOpenToFail("truncated.db") as? SQLiteError)?.kind == .corrupt)
    #expect((try expectOpenToFail("text.db") as? SQLiteError)?.kind == .notADatabase)
    #expect(try expectOpenToFail("other.db") as? CacheError == .notACache(path: directory["other.db"]))
    #expect(
        try expectOpenToFail("newer.db") as? CacheError
            == .schemaTooNew(path: directory["newer.db"], version: 99, supportedVersion: 3)
    )
}

@Test func migrationsAreAtomic() throws {
    let fixture = try CacheFixture([.mona])
    let database = fixture.cache.database
    let validScripts = Schema.current.migrationScripts + ["CREATE TABLE later (x)"]
    #expect(throws: SQLiteError.self) {
        try fixture.cache.write { _ in
            try Schema(migrationScripts: validScripts + ["nonsense"]).applyMigrations(to: database)
        }
    }
    #expect(try Schema(migrationScripts: validScripts).readVersion(of: database) == validScripts.count - 1)
    try Schema(migrationScripts: validScripts).applyMigrations(to: database)
    #expect(try Schema(migrationScripts: validScripts).readVersion(of: database) == validScripts.count)
    #expect(try fixture.searchLogins("mona") == ["mona"])
}

@Test func sqlViewsExposeTheDocumentedColumns() throws {
    let fixture = try CacheFixture([.mona])
    let row = try fixture.cache.database.fetchFirst(
        "SELECT login, u.created_at, source FROM users u JOIN memberships USING (id, login)"
    ) {
        try [$0.text("login"), $0.text("created_at"), $0.text("source")]
    }
    #expect(row == ["mona", "2011-03-13T07:06:40Z", "org:acme"])
}

@Test func syncLockIsExclusive() throws {
    let fixture = try CacheFixture()
    let path = fixture.cache.path
    try withExtendedLifetime(CacheLock.syncing.tryAcquire(on: path)) {
        let secondLock = try CacheLock.syncing.tryAcquire(on: path)
        #expect(secondLock == nil)
        #expect(CacheLock.syncing.isHeld(on: path))
        #expect(!CacheLock.daemon.isHeld(on: path))
    }
}

@Test func concurrentInterruptsLeaveNoTransactionOpen() throws {
    let cache = try CacheFixture([.makeSample(1, "mona")]).cache
    let interruptHandle = cache.interruptHandle
    let queue = DispatchQueue(label: "interrupter")
    let shouldStop = Atomic(false)
    queue.async { while !shouldStop.load(ordering: .relaxed) { interruptHandle.interrupt() } }
    let errorMessages = (0..<scaleIterationCount(3000)).compactMap { _ in
        do { _ = try cache.read { try $0.findAccount(id: 1) } } catch {
            return (error as? SQLiteError)?.message
        }
        return nil
    }
    shouldStop.store(true, ordering: .relaxed)
    queue.sync {}
    #expect(!errorMessages.contains { $0.contains("within a transaction") })
    #expect(try cache.read { try $0.findAccount(id: 1)?.login } == "mona")
}
