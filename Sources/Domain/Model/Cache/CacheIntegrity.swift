/// The result of verifying a cache's pages and its search index.
package struct CacheIntegrity: Hashable, Sendable {
    /// The state of the search index, which is derived data.
    package enum IndexState: Hashable, Sendable {
        case valid
        /// The cache has an older format or was changed by another client. The owner's next command updates the index.
        case outdated
        /// `status --rebuild-index` repairs the index.
        case corrupt
        /// The index was not verified, because the data that it is derived from is corrupt.
        case unverified
    }

    /// SQLite's descriptions of corruption outside the search index, which only `restore` repairs.
    package let dataProblems: [String]
    package let indexState: IndexState

    package init(dataProblems: [String], indexState: IndexState) {
        self.dataProblems = dataProblems
        self.indexState = indexState
    }
}
