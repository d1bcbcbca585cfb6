import Text

/// A comma-separated list that may follow a Boolean option, as in `--json login,name`.
package struct TrailingList: Equatable, Sendable {
    /// The name of the option that receives the list as its value.
    let optionName: String
    /// The valid items, in lower case.
    let items: Set<String>

    package init(optionName: String, items: Set<String>) {
        self.optionName = optionName
        self.items = items
    }

    /// Returns whether `word` is such a list instead of an operand: it has a comma, and every item is valid.
    func matches(_ word: String) -> Bool {
        let wordItems = word.split(separator: ",").map { $0.trimmed.lowercased() }
        return word.contains(",") && !wordItems.isEmpty && wordItems.allSatisfy(items.contains)
    }
}
