/// A list or a subscription that a sync could not update.
package struct ListFailure: Hashable, Codable, Sendable {
    package var source: Source
    /// The pattern whose expansion added the list.
    package var parentPattern: Source?
    package var problem: ListProblem
    /// Whether the sync stopped tracking the source because of the failure.
    package var wasUntracked: Bool

    package init(source: Source, parentPattern: Source? = nil, problem: ListProblem, wasUntracked: Bool) {
        self.source = source
        self.parentPattern = parentPattern
        self.problem = problem
        self.wasUntracked = wasUntracked
    }

    private enum CodingKeys: String, CodingKey {
        case source = "source"
        case parentPattern = "via"
        case problem = "problem"
        case wasUntracked = "isDropped"
    }
}
