import Migrations
import Model
import SQLite

/// A sequence of migrations, and the version check for a database that uses them.
struct Schema {
    static let current = Schema(migrationScripts: Migrations.migrationScripts)

    /// The ASCII bytes of "ghch", which identify a database as a cache.
    private static let applicationID = 0x6768_6368

    let migrationScripts: [String]

    /// Returns the number of applied migrations, which is 0 for an empty database. Throws if `database` is not a cache
    /// or has a newer schema.
    func readVersion(of database: Connection) throws -> Int {
        guard try database.fetchInteger("PRAGMA application_id") == Self.applicationID else {
            guard try database.fetchInteger("SELECT count(*) FROM sqlite_schema") == 0 else {
                throw CacheError.notACache(path: database.path)
            }
            return 0
        }
        let version = try database.fetchInteger("PRAGMA user_version")
        guard version > 0 else { throw CacheError.notACache(path: database.path) }
        guard version <= migrationScripts.count else {
            throw CacheError.schemaTooNew(
                path: database.path, version: version, supportedVersion: migrationScripts.count)
        }
        return version
    }

    /// Returns the tables that the migrations create and that `database` lacks, except those of the search index.
    func findMissingTables(in database: Connection) throws -> [String] {
        let reference = try Connection.makeInMemoryDatabase()
        for script in migrationScripts.prefix(try readVersion(of: database)) { try reference.execute(script: script) }
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'search*'"
        let tables = try database.fetchTexts(sql)
        return try reference.fetchTexts(sql).filter { !tables.contains($0) }
    }

    /// Applies the pending migrations inside the caller's transaction.
    func applyMigrations(to database: Connection) throws {
        for script in migrationScripts.dropFirst(try readVersion(of: database)) { try database.execute(script: script) }
        try database.execute(
            script: "PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(migrationScripts.count)")
    }
}
