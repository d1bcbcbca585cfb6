import Glibc
import Posix
import TestSupport
import Testing

/// Runs the completion scripts in real shells.
@Suite(.serialized) struct CompletionTests {
    private static let cases: [(line: String, candidate: String)] = [
        ("ghcache show MON", "mona"), ("ghcache query -in:team:a", "-in:team:acme/core"),
        ("ghcache query --group-by co", "company"),
    ]

    /// Ctrl-T prints the command line between markers.
    private static let zshrc = """
        autoload -U compinit && compinit -u -D
        source <(ghcache completion zsh)
        print-buffer() { print -r -- "BEGIN<$BUFFER>END" }
        zle -N print-buffer
        bindkey -e '^T' print-buffer
        PROMPT='READY> '
        """

    private let fixture: CLIFixture

    init() throws {
        fixture = try CLIFixture()
        try fixture.run("ghcache sync team:acme/core --no-avatars")
    }

    /// Bash replaces only `word`, the text after the last word break.
    @Test(arguments: [
        ("ghcache show MON", "MON", "mona"), ("ghcache query -in:team:a", "a", "acme/core"),
        ("ghcache query --group-by co", "co", "company"),
    ])
    func bashCompletesTheLastWord(line: String, word: String, expectedCandidate: String) throws {
        let setup = ". <(ghcache completion bash); COMP_LINE='\(line)' COMP_POINT=99"
        let result = try fixture.run(#"\#(setup); _ghcache ghcache '\#(word)'; printf '%s\n' "${COMPREPLY[@]}""#)
        #expect(result.lines == [expectedCandidate])
    }

    @Test(arguments: cases) func fishCompletesTheLastWord(line: String, expectedCandidate: String) throws {
        let result = try fixture.run(#"fish --no-config -c 'ghcache completion fish | source; complete -C "\#(line)"'"#)
        #expect(result.lines == [expectedCandidate])
    }

    @Test(arguments: cases) func zshCompletesTheLastWord(line: String, expectedCandidate: String) throws {
        try fixture.home.write(Self.zshrc.utf8, to: ".zshrc")
        let terminal = try PseudoTerminal()
        let shell = try fixture.spawn(
            ["zsh", "--no-global-rcs", "--no-monitor", "-i"], environment: ["TERM": "xterm"], input: terminal.secondary,
            output: terminal.secondary, errors: terminal.secondary)
        defer {
            shell.sendSignal(SIGKILL)
            shell.waitUntilExit()
        }
        // Zsh enables bracketed paste after it has put the terminal in raw mode.
        try terminal.primary.read(until: "\u{1B}[?2004h")
        try terminal.primary.write(line + "\t\u{14}")
        let expectedLine = (line.split(separator: " ").dropLast().map(String.init) + [expectedCandidate]).joined(
            separator: " ")
        #expect(try terminal.primary.read(until: ">END").contains("BEGIN<\(expectedLine) >END"))
    }
}
