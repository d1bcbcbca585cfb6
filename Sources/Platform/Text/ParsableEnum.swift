/// An enumeration that is parsed from user input by its raw value.
package protocol ParsableEnum: CaseIterable, Hashable, Sendable, RawRepresentable<String> {}

extension ParsableEnum {
    package static var allNames: [String] { allCases.map(\.rawValue) }

    /// Parses `text`, ignoring case and surrounding whitespace. `valueDescription` names the value in the error.
    package init(parsing text: String, as valueDescription: String) throws(UsageError) {
        guard let value = Self(rawValue: text.trimmed.lowercased()) else {
            throw UsageError(unknown: valueDescription, text, choices: Self.allNames)
        }
        self = value
    }
}
