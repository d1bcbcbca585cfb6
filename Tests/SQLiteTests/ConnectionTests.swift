import FakeGitHub
import SQLite
import TestSupport
import Testing

@Suite struct ConnectionTests {
    private struct TestError: Error {}

    private let directory: TemporaryDirectory
    private let database: Connection

    init() throws {
        directory = try TemporaryDirectory()
        try directory.write([], to: "test.db")
        database = try Connection(path: directory["test.db"], isReadOnly: false)
        try database.execute(
            script: "PRAGMA journal_mode = WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3)")
    }

    @Test func boundValuesRoundTrip() throws {
        var random = SeededGenerator(seed: 1)
        let randomNumbers = (0..<scaleIterationCount(200)).map { _ in Int.random(in: .min ... .max, using: &random) }
        for number in [Int.min, .max, 0] + randomNumbers {
            let text = random.nextText()
            let blob = Array(random.nextText().utf8)
            let row = try database.fetchFirst("SELECT ? AS a, ? AS b, ? AS c, ? AS d", [number, text, blob, Int?.none])
            {
                try ($0.integer("a"), $0.optionalText("b"), $0.blob("c"), $0.optionalInteger("d"))
            }
            let (fetchedNumber, fetchedText, fetchedBlob, fetchedNull) = try #require(row)
            #expect(fetchedNumber == number)
            #expect(fetchedText.map { Array($0.utf8) } == Array(text.utf8))
            #expect(fetchedBlob == blob)
            #expect(fetchedNull == nil)
        }
    }

    @Test func invalidUTF8DecodesWithReplacementCharacters() throws {
        #expect(try database.fetchTexts("SELECT CAST(x'61ff62' AS TEXT)") == ["a\u{FFFD}b"])
    }

    @Test func transactionRollsBackWhenItsBodyThrows() throws {
        #expect(throws: TestError.self) {
            try database.withTransaction(isWriting: true) {
                try database.execute("DELETE FROM t")
                throw TestError()
            }
        }
        #expect(try database.withTransaction(isWriting: true) { try database.execute("UPDATE t SET n = 0") } == 3)
    }

    @Test func readTransactionIsIsolatedFromConcurrentWrites() throws {
        let reader = try openConnection(isReadOnly: true)
        let counts = try reader.withTransaction(isWriting: false) {
            let initialCount = try reader.fetchInteger("SELECT count(*) FROM t")
            try database.execute("DELETE FROM t")
            return [initialCount, try reader.fetchInteger("SELECT count(*) FROM t")]
        }
        #expect(try counts + [reader.fetchInteger("SELECT count(*) FROM t")] == [3, 3, 0])
    }

    @Test func reentrantStatementSurvivesCacheEviction() throws {
        let sql = "SELECT n FROM t WHERE n >= ?"
        let nestedResults = try database.fetchAll(sql, [1]) { row in
            let number = try row.integer("n")
            for literal in 0..<300 { #expect(try database.fetchInteger("SELECT \(literal)") == literal) }
            return try database.fetchIntegers(sql, [number])
        }
        #expect(nestedResults == [[1, 2, 3], [2, 3], [3]])
    }

    @Test func interruptedStatementLeavesTheConnectionUsable() throws {
        let longRunningSQL =
            "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c LIMIT 100000"
        let errorKind = catchErrorKind {
            try database.withTransaction(isWriting: false) {
                _ = try database.fetchAll(longRunningSQL) { _ in InterruptHandle(database).interrupt() }
            }
        }
        #expect(errorKind == .interrupted)
        #expect(!database.isInTransaction)
        #expect(try database.fetchInteger("SELECT sum(n) FROM t") == 6)
    }

    @Test func fullDiskThrowsDiskFullAndRollsBack() throws {
        try database.execute("PRAGMA max_page_count = 8")
        let errorKind = catchErrorKind {
            try database.withTransaction(isWriting: true) {
                try database.execute("DELETE FROM t")
                try database.execute("INSERT INTO t VALUES (zeroblob(1000000))")
            }
        }
        #expect(errorKind == .diskFull)
        #expect(try database.fetchInteger("SELECT sum(n) FROM t") == 6)
    }

    @Test func secondWriterThrowsBusy() throws {
        let secondConnection = try openConnection(isReadOnly: false)
        try database.beginTransaction(isWriting: true)
        #expect(
            catchErrorKind {
                try secondConnection.withBusyTimeout(.zero) { try secondConnection.beginTransaction(isWriting: true) }
            } == .busy)
    }

    @Test func textFileThrowsNotADatabase() throws {
        try directory.write(repeatElement(UInt8(ascii: "x"), count: 5_000), to: "text")
        #expect(
            catchErrorKind { try openConnection("text", isReadOnly: true).execute("SELECT * FROM t") } == .notADatabase)
    }

    @Test func missingFileThrowsInaccessible() {
        #expect(catchErrorKind { _ = try openConnection("missing", isReadOnly: false) } == .inaccessible)
    }

    @Test func writeOnReadOnlyConnectionThrowsInaccessible() {
        #expect(catchErrorKind { try openConnection(isReadOnly: true).execute("DELETE FROM t") } == .inaccessible)
    }

    @Test func overwrittenPagesThrowCorrupt() throws {
        try database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        let bytes = try directory.readBytes(of: "test.db")
        try directory.write(bytes.prefix(bytes.count / 2) + repeatElement(0xFF, count: bytes.count / 2), to: "corrupt")
        #expect(
            catchErrorKind { try openConnection("corrupt", isReadOnly: false).execute("SELECT * FROM t") } == .corrupt)
    }

    @Test(arguments: [":memory:", "file:x?mode=memory", ""])
    func specialFilenamesAreTreatedAsPaths(name: String) {
        #expect(catchErrorKind { _ = try Connection(path: name, isReadOnly: false) } == .inaccessible)
    }

    private func openConnection(_ name: String = "test.db", isReadOnly: Bool) throws -> Connection {
        try Connection(path: directory[name], isReadOnly: isReadOnly)
    }

    private func catchErrorKind(_ body: () throws -> Void) -> SQLiteError.Kind? {
        do {
            try body()
            return nil
        } catch {
            return (error as? SQLiteError)?.kind
        }
    }
}
