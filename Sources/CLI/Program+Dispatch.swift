import Arguments
import Model
import Posix
import Text

extension Program {
    static let ghcache: Program = Program(
        name: "ghcache", version: Release.version, summary: "Cache GitHub accounts locally, and query them offline.",
        commands: [
            .sync, .query, .show, .browse, .changes, .check, .export, .avatar, .status, .doctor, .untrack, .forget,
            .backup,
            .restore, .daemon,
            .lsp, .completion,
        ],
        notes: [
            "Getting started": """
              ghcache sync            fetch GitHub's first 50 accounts (no token required)
              ghcache query --grid    show the cached accounts
              ghcache sync org:acme 'team:acme/*' followers:@me
              ghcache check .         find stale handles in CODEOWNERS and similar files
            """,
            "Exit status": """
              0  success
              1  failure, or check or doctor found problems
              2  usage error
              3  sync is incomplete (progress is saved), or the cached data cannot support the result
              4  the token was rejected, or a token is required
            """,
        ])

    /// Runs the command in `words`, which excludes the program name, and returns the exit status.
    func run(_ words: [String], environment: [String: String]) throws -> Int32 {
        func findCommand(_ name: String) throws -> Command {
            guard let command = commands.first(where: { $0.name == name }) else {
                throw UsageError(unknown: "command", name, choices: commands.map(\.name))
            }
            return command
        }

        let output = File.standardOutput
        switch words.first {
        case nil, "--help", "-h", "help":
            try output.write(words.count > 1 ? makeHelpText(for: findCommand(words[1])) : helpText)
        case "--version", "version": try output.write("ghcache \(Release.version)\n")
        case "__manual": try output.write(manPage)
        case "__complete":
            try output.write(Completer(self, line: words.last ?? "", environment: environment).makeOutput())
        case let flag? where flag.hasPrefix("-"):
            throw UsageError(
                "Missing command before option '\(flag)'.", fix: "Usage: ghcache COMMAND [OPTIONS]")
        case let name?:
            let command = try findCommand(name)
            let arguments = try Arguments(Array(words.dropFirst()), for: command, environment: environment)
            guard arguments.isSpecified(.help) else { return try runCommand(command, with: arguments) }
            try output.write(makeHelpText(for: command))
        }
        return ExitStatus.success
    }

    private func runCommand(_ command: Command, with arguments: Arguments) throws -> Int32 {
        do {
            return try command.run(arguments)
        } catch {
            throw SuggestionRefiner(program: self, command: command, arguments: arguments).refineError(error)
        }
    }
}
