/// The definition of a command-line program with subcommands.
package struct Program: Sendable {
    package let name: String
    package let version: String
    package let summary: String
    package let commands: [Command]
    /// Additional sections at the end of the help text and the man page, keyed by title.
    package let notes: KeyValuePairs<String, String>

    package init(
        name: String, version: String, summary: String, commands: [Command], notes: KeyValuePairs<String, String>
    ) {
        self.name = name
        self.version = version
        self.summary = summary
        self.commands = commands
        self.notes = notes
    }
}
