/// An error in user input, with its cause and a suggested fix.
package struct UsageError: Error, Hashable, Sendable {
    package let cause: String
    package let fix: String

    package init(_ cause: String, fix: String) {
        self.cause = cause
        self.fix = fix
    }

    /// Reports that `value` is not in `choices`. The fix suggests the closest choice, or else lists all choices.
    /// `valueDescription` names the kind of value in the message, such as "sort key".
    package init(unknown valueDescription: String, _ value: String, choices: [String]) {
        let suggestion = SpellChecker.findSuggestion(for: value, among: choices)
        let fix = suggestion.map { "Did you mean '\($0)'?" } ?? "Use \(choices.joinedAsList("or"))."
        self.init("Unknown \(valueDescription) '\(value)'.", fix: fix)
    }
}
