import Messages
import Model
import Queries
import Query
import TestSupport

extension CacheFixture {
    /// Returns each section of `request` as `TITLE: ID ID ...`.
    func describeSections(of request: SearchRequest) throws -> [String] {
        try cache.withQueryService { queries in
            let results = try queries.search(request, groupLimit: .max)
            return try results.sections.map { section in
                let ids = try results.loadMembers(of: section, limit: nil).map { String($0.id) }
                return ([section.title + ":"] + ids).joined(separator: " ")
            }
        }
    }

    /// Returns the matching rows, each account once.
    func loadRows(of request: SearchRequest) throws -> [AccountRow] {
        var rows: [AccountRow] = []
        try cache.withQueryService {
            try $0.search(request.withoutHomeSections, groupLimit: .max).forEachBatch(limit: nil) { rows += $0 }
        }
        return rows
    }
}

extension SearchRequest {
    init(_ terms: String, grouping: Grouping? = nil, sort: SortField? = nil, asOf: Timestamp? = nil) throws {
        self.init(query: try Query(parsing: [terms]), grouping: grouping, sort: sort, asOf: asOf)
    }
}
