import HTTP
import Model

/// A page of a list as received from GitHub, with its parsed members.
package struct FetchedPage: Sendable {
    package var page: ListPage = ListPage()
    package var members: [Member] = []
    /// Whether the `Link` header has a next page, which implies that the next page is not empty.
    package var hasNextPageLink: Bool = false
}

extension API {
    /// GitHub's search returns at most this many results.
    private static let maxSearchResultCount = 1000
    /// Limits `fetchAllPages` to 500,000 teams, repositories or owners.
    private static let maxCollectionPageCount = 5000

    /// Fetches one page of `list`. Returns nil if the page still matches `etag`.
    /// A `users:` list is paginated by `afterID`, and all other lists by `pageNumber`.
    package func fetchPage(_ pageNumber: Int, of list: TrackedList, afterID: Int, etag: String?) async throws
        -> FetchedPage?
    {
        let source = list.source
        let traits = source.kind.traits
        let pageSize = min(ListPage.maxRowCount, source.maxMemberCount)
        let isSearch = traits.targetKind == .query
        var query = [("per_page", String(pageSize))]
        query.append(traits.targetKind == .count ? ("since", String(afterID)) : ("page", String(pageNumber)))
        if isSearch { query.append(("q", source.target)) }
        let remainingCapacity =
            (isSearch ? Self.maxSearchResultCount : source.maxMemberCount) - (pageNumber - 1) * pageSize

        return try await withEntityPath(list.entity, as: traits.targetKind) { prefix in
            let url = endpoint.makeURL(prefix + traits.listPath, query)
            let call = Call(url: url, resource: isSearch ? .search : .core, accept: traits.mediaType, etag: etag)
            return try await send(call) { response, _ -> FetchedPage? in
                guard response.statusCode != 304 else { return nil }
                let searchBody: UserSearchBody? = isSearch ? try response.decode() : nil
                let rows: [RESTAccountRow] =
                    try searchBody?.items ?? (response.statusCode == 204 ? [] : response.decode())
                var fetchedPage = FetchedPage(rows.prefix(max(remainingCapacity, 0)), sortedBy: traits.sortKey)
                let mayHaveNextPage =
                    searchBody.map { $0.totalCount > pageNumber * pageSize }
                    ?? response.mayHaveNextPage(rowCount: rows.count, pageSize: pageSize)
                fetchedPage.page.hasNextPage = mayHaveNextPage && !rows.isEmpty && remainingCapacity > pageSize
                fetchedPage.hasNextPageLink = response.hasNextPage
                fetchedPage.page.metadata.isCapped = searchBody?.totalCount ?? 0 > Self.maxSearchResultCount
                if searchBody?.isIncomplete == true { fetchedPage.page.metadata.defect = .missingRow }
                // A defective page gets no ETag, so that the next sync fetches and checks the page again.
                if fetchedPage.page.metadata.defect == .none { fetchedPage.page.etag = response.etag }
                return fetchedPage
            }
        }
    }

    /// Returns whether `login` is an active member of `source`, using the single-member endpoint. Returns nil if the
    /// source kind has no such endpoint or `login` is invalid.
    package func checkMembership(_ login: String, in source: Source) async throws -> Bool? {
        struct Membership: Decodable { let state: String }
        guard let pathTemplate = source.kind.traits.membershipCheckPath, Login.isValid(login) else { return nil }
        let placeholders = ["{owner}": source.owner, "{slug}": source.slug, "{member}": login]
        let path = pathTemplate.split(separator: "/").map { placeholders[String($0)] ?? String($0) }.joined(
            separator: "/")
        do {
            return try await send(Call(url: endpoint.makeURL(path))) { response, _ in
                try response.statusCode == 204 || response.decode(Membership.self).state == "active"
            }
        } catch let failure as RequestFailure where failure.statusCode == 404 {
            return false
        }
    }

    /// Fetches every page of a collection that is small enough to hold in memory.
    /// `cachedPages` supplies the ETags and the contents of unmodified pages. Rows for which `transform` returns nil
    /// are dropped.
    func fetchAllPages<Row: Decodable, Item>(
        _ path: String, _ filter: [(String, String)] = [], cachedPages: [CachedPage<Item>], transform: (Row) -> Item?
    ) async throws -> [CachedPage<Item>] {
        var pages: [CachedPage<Item>] = []
        while pages.last?.hasNextPage ?? true {
            let cachedPage = cachedPages.dropFirst(pages.count).first
            let query = filter + [("per_page", String(ListPage.maxRowCount)), ("page", String(pages.count + 1))]
            let page = try await send(Call(url: endpoint.makeURL(path, query), etag: cachedPage?.etag)) { response, _ in
                if response.statusCode == 304, let cachedPage { return cachedPage }
                let rows: [Row] = try response.decode()
                let hasNextPage =
                    !rows.isEmpty && response.mayHaveNextPage(rowCount: rows.count, pageSize: ListPage.maxRowCount)
                return CachedPage(items: rows.compactMap(transform), etag: response.etag, hasNextPage: hasNextPage)
            }
            let repeatsPreviousPage = !page.items.isEmpty && page.items == pages.last?.items
            guard !repeatsPreviousPage, pages.count < Self.maxCollectionPageCount else {
                throw ListProblem.paginationLoop
            }
            pages.append(page)
        }
        return pages
    }
}

extension FetchedPage {
    /// A placeholder for a page that was empty although the previous page linked to it.
    package static var unexpectedlyEmpty: FetchedPage {
        var placeholder = FetchedPage()
        placeholder.page.metadata.defect = .missingRow
        return placeholder
    }

    init(_ rows: ArraySlice<RESTAccountRow>, sortedBy key: SourceTraits.SortKey?) {
        members = rows.compactMap(\.member)
        page.accountIDs = rows.compactMap(\.id)
        page.metadata.rowCount = page.accountIDs.count
        page.metadata.keyRange = key?.findKeyRange(of: members)
        if members.count < page.accountIDs.count { page.metadata.defect = .unreadableRow }
        if rows.contains(where: { $0.id == nil && !$0.hasNoAccount }) { page.metadata.defect = .missingRow }
    }
}

extension Response {
    /// Returns whether the next page must be requested. A full page always counts, because its ETag does not change
    /// when a new page appears after it.
    fileprivate func mayHaveNextPage(rowCount: Int, pageSize: Int) -> Bool { hasNextPage || rowCount >= pageSize }
}
