/// One page of a short listing. All items are cached, so that they can be reused after a 304 Not Modified response.
package struct CachedPage<Item: Hashable & Codable & Sendable>: Hashable, Codable, Sendable {
    package var items: [Item]
    package var etag: String?
    package var hasNextPage: Bool

    package init(items: [Item], etag: String? = nil, hasNextPage: Bool = false) {
        self.items = items
        self.etag = etag
        self.hasNextPage = hasNextPage
    }

    private enum CodingKeys: String, CodingKey {
        case items = "items"
        case etag = "etag"
        case hasNextPage = "hasMore"
    }
}
