/// The reason that the search index cannot be read. The cache's own data is intact, so a rebuild resolves each case.
package enum SearchIndexError: Error, Equatable {
    /// A table or trigger is missing, or the layout version is not `SearchIndex.layoutVersion`.
    case unknownLayout
    /// Another SQLite client changed accounts or memberships after the index was last updated.
    case stale
    /// A checksum does not match, or a row is missing or inconsistent.
    case corrupt
    /// Corruption was detected after a part of the result had been delivered, so the read must not be repeated.
    case corruptAfterOutput
}
