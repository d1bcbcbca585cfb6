/// The page of a list that a request selects with the `page` and `per_page` parameters.
struct Page {
    let size: Int
    private let number: Int
    private let request: FakeRequest

    init(_ request: FakeRequest) {
        self.request = request
        size = min(100, max(1, request.query["per_page"].flatMap { Int($0) } ?? 30))
        number = max(1, Int(request.query["page"].flatMap { Int32($0) } ?? 1))
    }

    var offset: Int { (number - 1) * size }

    func slice<Item>(of items: [Item]) -> ArraySlice<Item> { items.dropFirst(offset).prefix(size) }

    /// Returns the value of the `Link` header, or nil if there is no previous or next page.
    func makeLinkHeader(path: String, totalCount: Int) -> String? {
        let lastPageNumber = max(1, (totalCount + size - 1) / size)
        let backwardLinks = number > 1 ? [("prev", number - 1), ("first", 1)] : []
        let forwardLinks = number < lastPageNumber ? [("next", number + 1), ("last", lastPageNumber)] : []
        let otherParameters = request.query.filter { $0.key != "page" }.map { "\($0.key)=\(percentEncode($0.value))&" }
        let links = (backwardLinks + forwardLinks).map { relation, page in
            "<\(request.baseURL)\(path)?\(otherParameters.sorted().joined())page=\(page)>; rel=\"\(relation)\""
        }
        return links.isEmpty ? nil : links.joined(separator: ", ")
    }
}
