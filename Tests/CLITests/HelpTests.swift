import Arguments
import Model
import Testing

@testable import CLI

@Suite struct HelpTests {
    /// The examples of all commands, without their pipes and redirections.
    private static let examples: [String] = Program.ghcache.commands.flatMap(\.examples).map {
        String($0.split(separator: " | ")[0].split(separator: " > ")[0])
    }

    @Test(arguments: examples) func exampleParses(example: String) throws {
        let arguments = try Arguments(commandLine: example)
        switch example.prefix(while: { $0 != " " }) {
        case "query", "browse":
            _ = try QueryOptions.parseSearchRequest(arguments, terms: arguments.operands)
            _ = try DataOptions.parseAccountFormat(arguments)
        case "export": _ = try ExportJob(arguments)
        case "check": _ = try CheckOptions(arguments)
        case "sync", "daemon", "untrack": _ = try arguments.operands.map(Source.init(parsing:))
        default: break
        }
    }

    @Test func everyCommandHasAnExample() {
        #expect(Program.ghcache.commands.filter { $0.examples.isEmpty }.map(\.name) == [])
    }

    @Test(arguments: Program.ghcache.commands.map(\.name)) func helpFitsIn80Columns(commandName: String) throws {
        let command = try #require(Program.ghcache.commands.first { $0.name == commandName })
        #expect(Program.ghcache.makeHelpText(for: command).split(separator: "\n").filter { $0.count > 80 } == [])
    }
}
