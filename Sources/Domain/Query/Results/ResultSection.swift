import Model

/// One section of a search result: its account count, and the range of its accounts that has been loaded.
package struct ResultSection: Hashable, Identifiable, Sendable {
    /// The criterion that selects the accounts of a section.
    package enum Topic: Hashable, Sendable {
        /// All matches of an ungrouped search. `queryText` is empty for a query without terms.
        case matches(queryText: String)
        case mostFollowed, recentlyChanged
        /// Fuzzy matches, which follow a result with few exact matches.
        case fuzzyMatches
        case source(Source)
        /// The members of all `user:` sources.
        case trackedAccounts
        /// A team in a result that is grouped by team.
        case team(Source)
        /// One value of the grouped field.
        case value(String)
        /// The groups that are too small for a section of their own.
        case otherValues(of: Grouping, groupCount: Int)
        /// The accounts that have no value for the grouped field, or are in no team.
        case noValue(of: Grouping)

        /// Whether the section repeats accounts of the other home sections.
        package var isHighlight: Bool { self == .mostFollowed || self == .recentlyChanged }

        /// Whether the section is a regular group of matches, and not a highlight, fuzzy matches or the small groups.
        package var isRegular: Bool {
            switch self {
            case .mostFollowed, .recentlyChanged, .fuzzyMatches, .otherValues: false
            case .matches, .source, .trackedAccounts, .team, .value, .noValue: true
            }
        }
    }

    package var id: String
    package var topic: Topic
    /// For a team, the number of preceding sections that are its ancestors.
    package var depth: Int = 0
    package var accountCount: Int
    /// The index in the section of the first element of `viewModels`.
    package var loadedOffset: Int
    /// The accounts that have been loaded.
    package var viewModels: [AccountViewModel]

    package init(
        id: String, topic: Topic, accountCount: Int, loadedOffset: Int = 0, viewModels: [AccountViewModel] = []
    ) {
        self.id = id
        self.topic = topic
        self.accountCount = accountCount
        self.loadedOffset = loadedOffset
        self.viewModels = viewModels
    }

    /// The list or pattern whose members the section shows.
    package var source: Source? {
        switch topic {
        case .source(let source), .team(let source): source
        default: nil
        }
    }

    package var loadedRange: Range<Int> { loadedOffset..<loadedOffset + viewModels.count }

    /// The account at `index` in the section, or nil if that account is not loaded.
    package subscript(index: Int) -> AccountViewModel? {
        loadedRange.contains(index) ? viewModels[index - loadedOffset] : nil
    }
}
