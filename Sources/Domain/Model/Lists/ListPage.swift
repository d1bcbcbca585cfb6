/// One page of a list, as stored in the cache.
package struct ListPage: Hashable, Sendable {
    /// The number of rows requested per page, which is GitHub's maximum.
    package static let maxRowCount: Int = 100

    package var metadata: PageMetadata = PageMetadata()
    /// The account ID of every row, including rows whose other fields could not be decoded.
    package var accountIDs: [Int] = []
    package var etag: String?
    package var hasNextPage: Bool = false

    package init() {}
}
