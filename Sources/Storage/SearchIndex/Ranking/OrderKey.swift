import Model
import Query

/// The integer key by which an `AccountOrder` is sorted, in ascending order.
enum OrderKey {
    case ascending(Column)
    case descending(Column)
    /// The `Column` holds a prefix of the text, and the string names the column of `accounts` with the full text.
    case text(Column, String)
    /// Keys by document position. Documents without a key sort last.
    case precomputed([Int: UInt64])

    init(_ order: AccountOrder, membershipReader: MembershipReader) throws {
        switch order {
        case .field(.followers, _): self = .descending(.followerCount)
        case .field(.repos, _): self = .descending(.repositoryCount)
        case .field(.created, _): self = .descending(.createdAt)
        case .field(.id, _): self = .ascending(.id)
        case .field(.login, _): self = .text(.login, "login")
        case .field(.name, _): self = .text(.name, "name")
        case .field(.contributions, let lists):
            self = try Self.makeDescendingKey(membershipReader.aggregateValues(of: .contributions, in: lists))
        case .field(.starred, let lists):
            self = try Self.makeDescendingKey(membershipReader.aggregateValues(of: .starred, in: lists))
        case .field(.joined, let lists):
            self = try Self.makeDescendingKey(membershipReader.aggregateValues(of: .joined, in: lists))
        case .explicit(let ids):
            let ranks = try membershipReader.index.findPositions(of: ids).enumerated().map { ($1, UInt64($0)) }
            self = .precomputed(Dictionary(ranks, uniquingKeysWith: min))
        }
    }

    /// Whether the documents of each segment are stored in this order.
    var isSegmentOrder: Bool {
        if case .descending(.followerCount) = self { true } else { false }
    }

    /// The column of `accounts` that orders documents with equal keys, or nil if equal keys imply equal values.
    var tieBreakerColumnName: String? {
        if case .text(_, let column) = self { column } else { nil }
    }

    /// Visits the position and the key of each member of `accounts` in one chunk.
    @inline(always)
    func forEachKey(
        of accounts: AccountBitset, inChunk chunkIndex: Int, in index: IndexReader,
        _ visit: (Int, UInt64) throws -> Void
    ) throws {
        switch self {
        case .ascending(let column), .text(let column, _):
            let values = try index.loadChunk(chunkIndex, of: column)
            try accounts.forEachPosition(inChunk: chunkIndex) { try visit($0, values[$0]) }
        case .descending(let column):
            let values = try index.loadChunk(chunkIndex, of: column)
            try accounts.forEachPosition(inChunk: chunkIndex) { try visit($0, ~values[$0]) }
        case .precomputed(let keys):
            try accounts.forEachPosition(inChunk: chunkIndex) { try visit($0, keys[$0] ?? .max) }
        }
    }

    private static func makeDescendingKey(_ values: [Int: Int]) -> OrderKey {
        .precomputed(values.mapValues { ~(UInt64(max($0, 0)) + 1) })
    }
}
