import SQLite
import TestSupport
import Testing

@Suite struct RowTests {
    private let directory: TemporaryDirectory
    private let database: Connection

    init() throws {
        directory = try TemporaryDirectory()
        try directory.write([], to: "test.db")
        database = try Connection(path: directory["test.db"], isReadOnly: false)
    }

    @Test func readsColumnsByNameInAnyOrder() throws {
        let values = try database.fetchFirst("SELECT 1 AS a, 2 AS b, 3 AS c") { row in
            try ["c", "a", "b", "b", "c"].map { try row.integer($0) }
        }
        #expect(values == [3, 1, 2, 2, 3])
    }

    @Test func optionalAccessorsReturnNilForNull() throws {
        let results = try database.fetchFirst("SELECT NULL AS a") { row in
            try [row.optionalInteger("a") == nil, row.optionalText("a") == nil, row.optionalBlob("a") == nil]
        }
        #expect(results == [true, true, true])
    }

    @Test func emptyTextAndBlobAreNotNull() throws {
        #expect(try database.fetchFirst("SELECT '' AS a") { try $0.text("a") } == "")
        #expect(try database.fetchFirst("SELECT x'' AS a") { try $0.blob("a") } == [])
    }

    @Test func nonOptionalAccessorsThrowForNull() {
        let errors = [
            catchReadError { _ = try $0.integer("a") }, catchReadError { _ = try $0.flag("a") },
            catchReadError { _ = try $0.text("a") }, catchReadError { _ = try $0.blob("a") },
        ]
        for error in errors {
            #expect(error?.kind == .invalidValue)
            #expect(error?.message == "invalid value 'NULL' for 'a'")
        }
    }

    @Test func unknownColumnNameThrows() {
        let error = catchReadError { _ = try $0.optionalInteger("b") }
        #expect(error?.message == "no such result column: b")
    }

    @Test func cachedColumnNamesAreRefreshedAfterSchemaChange() throws {
        try database.execute(script: "CREATE TABLE t (a, b, c); INSERT INTO t VALUES (1, 2, 3)")
        #expect(try database.fetchFirst("SELECT * FROM t") { try $0.integer("b") } == 2)
        try database.execute(script: "ALTER TABLE t DROP COLUMN a")
        #expect(try database.fetchFirst("SELECT * FROM t") { try $0.integer("b") } == 2)
    }

    @Test func singleColumnQueriesReturnEveryRow() throws {
        #expect(try database.fetchIntegers("SELECT value + 1 FROM json_each(?)", ["[1,2]"]) == [2, 3])
        #expect(try database.fetchTexts("VALUES ('a'), ('b')") == ["a", "b"])
    }

    @Test(arguments: ["SELECT NULL", "SELECT 1 WHERE 0"])
    func fetchIntegerThrowsWithoutAValue(sql: String) {
        #expect(throws: SQLiteError.self) { try database.fetchInteger(sql) }
    }

    /// Returns the error that `read` throws for a row whose only column, `a`, is NULL.
    private func catchReadError(_ read: (inout Row) throws -> Void) -> SQLiteError? {
        do {
            try database.fetchFirst("SELECT NULL AS a", decode: read)
            return nil
        } catch {
            return error as? SQLiteError
        }
    }
}
