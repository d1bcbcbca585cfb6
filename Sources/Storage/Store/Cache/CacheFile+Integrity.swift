import Model
import SQLite
import SearchIndex

extension CacheFile {
    /// Verifies every page of the cache at `path` and its search index, without writing to the cache.
    package static func checkIntegrity(at path: String) throws -> CacheIntegrity {
        do {
            let (cache, version) = try connectToExistingCache(at: path)
            let damage = try cache.findDamage()
            guard damage.dataProblems.isEmpty else {
                return CacheIntegrity(dataProblems: damage.dataProblems, indexState: .unverified)
            }
            guard !damage.isRepairable else { return CacheIntegrity(dataProblems: [], indexState: .corrupt) }
            let hasCurrentFormat = version == Schema.current.migrationScripts.count
            return CacheIntegrity(dataProblems: [], indexState: hasCurrentFormat ? try cache.verifyIndex() : .outdated)
        } catch let error as SQLiteError where error.kind == .corrupt || error.kind == .notADatabase {
            return CacheIntegrity(dataProblems: [error.message], indexState: .unverified)
        }
    }

    /// Returns whether the cache at `path` has damaged pages, all of which a rebuild of the search index replaces.
    package static func hasRepairableDamage(at path: String) throws -> Bool {
        try connectToExistingCache(at: path).cache.findDamage().isRepairable
    }

    /// Removes the search index without reading its pages, which `DROP TABLE` would do. The next maintenance builds a
    /// new index.
    func removeDamagedIndex() throws {
        try database.withTransaction(isWriting: true) {
            let schemaCookie = try database.fetchInteger("PRAGMA schema_version")
            try database.execute(
                script: """
                    PRAGMA writable_schema = ON;
                    DELETE FROM sqlite_schema WHERE name GLOB 'search*';
                    PRAGMA schema_version = \(schemaCookie + 1);
                    PRAGMA writable_schema = RESET;
                    """)
            try CommitID.advance(in: database)
        }
        // `VACUUM` copies only the remaining tables, which drops the damaged pages.
        try database.execute("VACUUM")
    }

    /// Runs SQLite's integrity check. `isRepairable` is true if there is damage, and all of it is in the search index
    /// or in unused pages.
    func findDamage() throws -> (dataProblems: [String], isRepairable: Bool) {
        guard try !database.findIntegrityProblems().isEmpty else {
            // The text is that of SQLite's own error for a query of such a table.
            return (try Schema.current.findMissingTables(in: database).map { "no such table: " + $0 }, false)
        }
        let dataTables = try database.fetchTexts(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'search*'")
        let dataProblems = try (["sqlite_schema"] + dataTables).flatMap(database.findIntegrityProblems)
        return (dataProblems, dataProblems.isEmpty)
    }

    private func verifyIndex() throws -> CacheIntegrity.IndexState {
        try read { _ in
            guard try searchIndex.readStatus() == .current else { return .outdated }
            do { try searchIndex.verifyContents() } catch is SearchIndexError { return .corrupt }
            return .valid
        }
    }
}
