import Messages
import Model
import Queries
import Text

extension ListGroup {
    /// For example: `12 members`, or `304 teams with 1,102 members`.
    var sizeText: String {
        guard isAggregate else { return memberCount.pluralized("member") }
        let listCountText =
            switch source.kind.traits.targetKind {
            case .team: lists.count.pluralized("team")
            case .repository: lists.count.pluralized("repository", "repositories")
            case .account, .organization, .count, .query: lists.count.pluralized("list")
            }
        let retiredText = retiredCount > 0 ? " (and \(retiredCount.withThousandsSeparators) retired)" : ""
        return "\(listCountText)\(retiredText) with \(memberCount.pluralized("member"))"
    }

    /// One line for each distinct note, prefixed with the lists that have it.
    var noteLines: [String] {
        let notes = Set(lists.compactMap(\.note)).sorted { $0.rawValue < $1.rawValue }
        return notes.map { note in "\(lists.filter { $0.note == note }.map(\.source).abridgedNames): \(note.message)" }
    }
}

extension [Source] {
    /// The first three names, followed by the number of omitted names.
    var abridgedNames: String { map(\.name).joinedAsAbridgedList(maxCount: 3) }
}
