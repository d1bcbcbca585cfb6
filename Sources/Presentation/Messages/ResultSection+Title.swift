import Model
import Query
import Text

extension ResultSection {
    package var title: String { topic.title }
}

extension ResultSection.Topic {
    /// The section's heading, which is also the `section` field of the data formats.
    package var title: String {
        switch self {
        case .matches(let queryText): queryText.isEmpty ? "Everyone" : queryText
        case .mostFollowed: "Most followed"
        case .recentlyChanged: "Recently changed"
        case .fuzzyMatches: "Similar"
        case .source(let source): source.name
        case .trackedAccounts: "Tracked accounts"
        case .team(let team): team.target
        case .value(let value): value
        case .otherValues(let grouping, let groupCount):
            groupCount.pluralized("more " + grouping.singularNoun, "more " + grouping.pluralNoun)
        case .noValue(let grouping): "No " + grouping.singularNoun
        }
    }
}

extension Grouping {
    fileprivate var singularNoun: String { self == .created ? "date" : rawValue }
    fileprivate var pluralNoun: String { self == .company ? "companies" : singularNoun + "s" }
}
