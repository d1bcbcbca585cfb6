/// The definition of a subcommand. Parsing, help, shell completion and the man page are all derived from it.
package struct Command: Sendable {
    package let name: String
    package let summary: String
    package let operands: Operands
    /// Paragraphs of help text. A paragraph that starts with a space is preformatted and is not wrapped.
    package let details: [String]
    package let options: [Option]
    /// Example command lines, without the program name.
    package let examples: [String]
    /// Runs the command and returns its exit status.
    package let run: @Sendable (Arguments) throws -> Int32

    package init(
        _ name: String, _ summary: String, operands: Operands = .none, details: [String] = [], options: [Option] = [],
        examples: [String], run: @escaping @Sendable (Arguments) throws -> Int32
    ) {
        self.name = name
        self.summary = summary
        self.operands = operands
        self.details = details
        self.options = options + [.help]
        self.examples = examples
        self.run = run
    }

    var usage: String { [name, operands.usage, "[OPTIONS]"].filter { !$0.isEmpty }.joined(separator: " ") }

    /// Returns the option whose long or short form is `flag`, such as `--sort` or `-s`.
    func findOption(flag: some StringProtocol) -> Option? {
        options.first { flag == $0.flag || $0.shortName.map { "-\($0)" } == String(flag) }
    }
}
