import Arguments
import Testing
import Text

@testable import CLI

extension Arguments {
    /// Parses `commandLine`, which starts with the command name and uses shell quoting.
    init(commandLine: String, environment: [String: String] = [:]) throws {
        let words = try #require(commandLine.shellWords)
        let command = try #require(Program.ghcache.commands.first { $0.name == words.first })
        try self.init(Array(words.dropFirst()), for: command, environment: environment)
    }
}
