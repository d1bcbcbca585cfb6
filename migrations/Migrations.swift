/// The migration scripts, in order. A cache's `user_version` is the number of scripts that have been applied to it.
package let migrationScripts: [String] = [
    PackageResources._001_initial_sql, PackageResources._002_organizations_sql, PackageResources._003_access_sql,
].map { String(decoding: $0, as: UTF8.self) }

/// The script that drops and recreates the search index's tables and triggers. It is not a numbered migration,
/// because every rebuild of the index runs it.
package var searchIndexSchema: String { String(decoding: PackageResources.search_index_sql, as: UTF8.self) }
