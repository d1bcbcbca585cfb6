import Arguments
import Testing
import Text

private enum SortKey: String, ParsableEnum {
    case id, login
}

private let gridOption = Option("grid", "Show a grid")
private let sortOption = Option(
    "sort", shortName: "s", valueName: "KEY", "Order by", completion: .choices(["id", "login"]),
    environmentVariable: "SORT")
private let findCommand = Command(
    "find", "Find people", operands: Operands("[TERM...]", .queryTerms), options: [gridOption, sortOption],
    examples: ["find --grid"], run: { _ in 0 })
private let showCommand = Command(
    "show", "Show a profile", operands: Operands("LOGIN", countRange: 1...1, .logins), examples: [], run: { _ in 0 })
private let program = Program(
    name: "tool", version: "1", summary: "A tool.", commands: [findCommand, showCommand], notes: [:])

@Test func optionsAreSeparatedFromOperands() throws {
    let arguments = try Arguments(
        ["-in:org:a", "--sort=id", "b", "--grid", "--", "--c"], for: findCommand, environment: [:])
    #expect(arguments.operands == ["-in:org:a", "b", "--c"])
    #expect(arguments.isEnabled(gridOption))
    #expect(arguments.value(for: sortOption) == "id")
}

@Test func flagOverridesEnvironmentVariable() throws {
    let arguments = try Arguments(["--sort=id"], for: findCommand, environment: ["SORT": "login"])
    #expect(arguments.value(for: sortOption) == "id")
}

@Test func environmentVariableIsTrimmed() throws {
    let arguments = try Arguments([], for: findCommand, environment: ["SORT": " login\r"])
    #expect(try arguments.parseEnum(for: sortOption) == SortKey.login)
}

@Test func invalidIntegerErrorNamesTheEnvironmentVariable() throws {
    let arguments = try Arguments([], for: findCommand, environment: ["SORT": "x"])
    #expect(throws: UsageError("Invalid value 'x' for SORT.", fix: "Use an integer from 1 to 9.")) {
        try arguments.parseInteger(for: sortOption, in: 1...9)
    }
}

@Test(arguments: [
    (["--gird"], "Did you mean '--grid'?"), (["--grid=1"], "Remove the value."),
    (["-s", "id", "--sort=login"], "Specify it only once."), (["--grid", "--grid"], "Specify it only once."),
    (["--sort", "--grid"], "Use -s, --sort KEY. Order by: id, login [$SORT]."),
])
func usageErrorSuggestsAFix(words: [String], expectedFix: String) {
    let error = #expect(throws: UsageError.self) { try Arguments(words, for: findCommand, environment: [:]) }
    #expect(error?.fix == expectedFix)
}

@Test func helpTextIsGeneratedFromTheCommandDefinition() {
    #expect(
        program.makeHelpText(for: findCommand) == """
            Find people.

            Usage: tool find [TERM...] [OPTIONS]

            Options:
              --grid          Show a grid
              -s, --sort KEY  Order by: id, login [$SORT]
              -h, --help      Show this help

            Examples:
              tool find --grid

            """)
}

@Test func manPageListsOptionsWithEscapedHyphens() {
    #expect(program.manPage.contains(".B \"\\&\\-\\-grid\"\n\\&Show a grid"))
}

@Test(arguments: [
    (["sh"], CompletionKind.choices(["find", "show"])), (["find", "--"], .choices(["--grid", "--sort", "--help"])),
    (["find", "-s", ""], sortOption.completion), (["find", "--sort=i"], sortOption.completion),
    (["find", "--sort", "id", "-i"], .queryTerms),
    (["show", "m"], .logins), (["show", "mona", ""], .choices(["--help"])),
])
func completionKindDependsOnPrecedingWords(words: [String], expectedKind: CompletionKind) {
    #expect(program.parseCompletionRequest(words).kind == expectedKind)
}
