/// The definition of a command-line option.
package struct Option: Equatable, Sendable {
    package static let help: Option = Option("help", shortName: "h", "Show this help")

    package let name: String
    package let shortName: Character?
    /// The placeholder for the value in help text, such as `PATH`. Nil for a Boolean option.
    package let valueName: String?
    package let completion: CompletionKind
    /// The environment variable that supplies the value when the option is not on the command line.
    package let environmentVariable: String?
    package let summary: String
    /// Whether the option may be specified several times. Repeating any other option is a usage error.
    package let isRepeatable: Bool
    /// For a Boolean option, a list that may follow it as the value of another option.
    package var trailingList: TrailingList?

    package init(
        _ name: String, shortName: Character? = nil, valueName: String? = nil, _ summary: String,
        completion: CompletionKind = .disabled, environmentVariable: String? = nil, isRepeatable: Bool = false
    ) {
        self.name = name
        self.shortName = shortName
        self.valueName = valueName
        self.summary = summary
        self.completion = completion
        self.environmentVariable = environmentVariable
        self.isRepeatable = isRepeatable
    }

    /// The long form, such as `--sort`.
    package var flag: String { "--" + name }

    /// The short and long forms with the value placeholder, such as `-s, --sort KEY`.
    var synopsis: String { (shortName.map { "-\($0), " } ?? "") + flag + (valueName.map { " " + $0 } ?? "") }

    /// The summary, followed by the allowed values and the environment variable.
    var helpText: String {
        var text = summary
        if case .choices(let names) = completion { text += ": " + names.joined(separator: ", ") }
        if let variableName = environmentVariable { text += " [$\(variableName)]" }
        return text
    }
}
