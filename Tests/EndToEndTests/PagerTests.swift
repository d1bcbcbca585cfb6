import Posix
import TestSupport
import Testing

@Suite(.serialized) struct PagerTests {
    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        try fixture.run("ghcache sync team:acme/core --no-avatars")
    }

    /// Runs `query` on `terminal`, with `pager` running in the home directory, and expects exit status 0.
    private func runQuery(on terminal: PseudoTerminal, pager: String, environment: [String: String] = [:]) throws {
        let process = try fixture.spawn(
            [CLIFixture.executablePath, "query", "in:team:acme/core", "--list", "--avatars", "none"],
            environment: environment.merging(["PAGER": "cd; " + pager, "TERM": "xterm-256color"]) { $1 },
            output: terminal.secondary)
        #expect(process.waitUntilExit() == 0)
    }

    @Test func pageTallerThanTheTerminalIsPipedToThePagerWithColors() throws {
        try runQuery(on: PseudoTerminal(rowCount: 4), pager: "cat >paged")
        let pagedText = try fixture.home.readText(of: "paged")
        #expect(pagedText.contains("@mona"))
        #expect(pagedText.contains("\u{1B}["))
    }

    @Test func pageThatFitsTheTerminalBypassesThePager() throws {
        let terminal = try PseudoTerminal(rowCount: 200)
        try runQuery(on: terminal, pager: "cat >paged")
        try terminal.primary.read(until: "@mona")
        #expect(try !fixture.home.listFileNames().contains("paged"))
    }

    @Test func redirectedOutputBypassesThePager() throws {
        #expect(try fixture.run("PAGER='cat >paged' ghcache query --list").standardOutput.contains("@mona"))
        #expect(try !fixture.home.listFileNames().contains("paged"))
    }

    @Test(arguments: [([:], "FRX\n"), (["LESS": "S"], "S\n")])
    func lessVariableIsSetOnlyIfAbsent(environment: [String: String], expectedValue: String) throws {
        try runQuery(
            on: PseudoTerminal(rowCount: 4), pager: "printenv LESS >less; cat >/dev/null", environment: environment)
        #expect(try fixture.home.readText(of: "less") == expectedValue)
    }

    @Test func pagerThatExitsWithoutReadingIsNotAnError() throws {
        try runQuery(on: PseudoTerminal(rowCount: 4), pager: "true")
    }
}
