import Arguments
import Export
import Model
import Query
import Testing
import Text

@testable import CLI

@Suite struct GHStyleOptionTests {
    private static let commandsWithLimit: [String] = Program.ghcache.commands
        .filter { $0.options.contains { $0.name == "limit" } }.map(\.name)

    @Test(arguments: commandsWithLimit, ["-L 3", "-L3", "-L=3"])
    func shortLimitOptionSetsTheLimit(commandName: String, flags: String) throws {
        let arguments = try Arguments(commandLine: "\(commandName) operand \(flags)")
        #expect(arguments.value(for: QueryOptions.limit) == "3")
    }

    @Test(arguments: [
        ("--json login,name", ["login", "name"]), ("--json 'LOGIN, repos'", ["login", "public_repos"]),
        ("--json login,", ["login"]), ("--json=login", ["login"]),
    ])
    func listAfterJSONSelectsFields(flags: String, expectedFieldNames: [String]) throws {
        let format = try DataOptions.parseAccountFormat(Arguments(commandLine: "query " + flags))
        #expect(format?.fieldNames == expectedFieldNames)
    }

    @Test func listAfterJSONUsesTheFieldsOfTheCommand() throws {
        let format: DataFormat<Change>? = try DataOptions.parseFormat(
            Arguments(commandLine: "changes --json kind,login"))
        #expect(format?.fieldNames == ["kind", "login"])
    }

    @Test(arguments: ["login", "berlin,germany", "login,berlin", ",", "language:go,rust"])
    func otherArgumentAfterJSONIsATerm(term: String) throws {
        #expect(try Arguments(commandLine: "query --json " + term).operands == [term])
    }

    @Test(arguments: [
        "query -n 3", "query -l 3", "query -q=x", "browse -L 3", "export html -x", "query --json id,login --fields id",
        "query -L 1 --limit 2", "query --csv=login",
    ])
    func invalidOptionIsAUsageError(commandLine: String) {
        #expect(throws: UsageError.self) { try Arguments(commandLine: commandLine) }
    }

    @Test(arguments: [("-- -n", "-n"), ("-go", "-go"), ("-Linus", "-Linus"), ("-李", "-李"), ("-3", "-3")])
    func negatedWordIsATerm(words: String, expectedTerm: String) throws {
        #expect(try Arguments(commandLine: "query " + words).operands == [expectedTerm])
    }
}
