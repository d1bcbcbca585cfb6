import Posix
import Text

/// Copies text with external clipboard programs, because a terminal may ignore the OSC 52 escape sequence.
struct Clipboard {
    let environment: [String: String]

    /// Returns the notice to display. Terminals do not acknowledge OSC 52, so only a program's exit status can
    /// confirm the copy.
    func copyText(_ text: String) -> String {
        let desktopCommands = [
            ("WAYLAND_DISPLAY", "wl-copy"), ("DISPLAY", "xclip -selection clipboard"), ("DISPLAY", "xsel -ib"),
        ]
        let isCopiedInTmux =
            runCommand("tmux load-buffer -w -", ifSet: "TMUX", input: text)
            || runCommand("tmux load-buffer -", ifSet: "TMUX", input: text)
        if desktopCommands.contains(where: { runCommand($1, ifSet: $0, input: text) }) { return "Copied \(text)" }
        return isCopiedInTmux
            ? "Copied \(text) to the tmux buffer; the system clipboard may be unchanged"
            : "Sent \(text) to the clipboard; not all terminals support this"
    }

    /// Runs `command` if the environment variable `variable` is set, and returns whether it succeeded.
    private func runCommand(_ command: String, ifSet variable: String, input text: String) -> Bool {
        func makeInputPipe() throws -> File {
            let (reader, writer) = try File.makePipe(named: command)
            try writer.write(text)
            return reader
        }
        guard environment[variable]?.nonEmpty != nil else { return false }
        let words = command.split(separator: " ").map(String.init)
        // The programs are optional, so a launch failure only means that the next one is tried.
        return (try? Subprocess(words, environment: environment, standardInput: makeInputPipe()))?.waitUntilExit() == 0
    }
}
