import Arguments
import Posix
import Text

extension Command {
    static let completion: Command = Command(
        "completion", "Print a shell completion script",
        operands: Operands("bash|zsh|fish", countRange: 1...1, .choices(Shell.allNames)),
        details: ["The script completes commands, options, sources and cached logins."],
        examples: [
            "completion bash > ~/.local/share/bash-completion/completions/ghcache",
            "completion zsh > \"${fpath[1]}/_ghcache\"",
            "completion fish > ~/.config/fish/completions/ghcache.fish",
        ]
    ) { arguments in
        try File.standardOutput.write(Shell(parsing: arguments.operands[0], as: "shell").completionScript)
        return ExitStatus.success
    }
}
