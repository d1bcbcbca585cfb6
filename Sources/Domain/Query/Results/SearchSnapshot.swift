import Model

/// The requested part of the cache, read in one transaction. Each snapshot completely replaces the previous one.
package struct SearchSnapshot: Equatable, Sendable {
    package var search: SearchRequest
    /// A number that changes whenever the cache has been modified.
    package var revision: Int
    package var sections: [ResultSection]
    package var totalAccountCount: Int
    package var completeness: Completeness = Completeness()
    package var detail: AccountDetail?

    package init(search: SearchRequest, revision: Int, sections: [ResultSection], totalAccountCount: Int) {
        self.search = search
        self.revision = revision
        self.sections = sections
        self.totalAccountCount = totalAccountCount
    }

}
