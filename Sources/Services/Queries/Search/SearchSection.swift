import Model
import Query
import SearchIndex

/// A result section together with the state that is needed to load its accounts.
struct SearchSection {
    var heading: ResultSection
    let selection: AccountSelection
    /// The lists whose members the section shows.
    var lists: [TrackedList] = []
    /// An order that overrides the request's, such as that of "Most followed".
    var fixedOrder: AccountOrder?

    init(_ id: String, _ topic: ResultSection.Topic, _ selection: AccountSelection) {
        heading = ResultSection(id: id, topic: topic, accountCount: selection.count)
        self.selection = selection
    }
}
