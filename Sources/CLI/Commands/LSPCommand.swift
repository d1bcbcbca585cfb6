import Arguments
import LanguageServer
import Posix

extension Command {
    static let lsp: Command = Command(
        "lsp", "Run a language server that completes and checks handles",
        details: [
            "Implements the Language Server Protocol on standard input and output. The server completes users and teams "
                + "after @, and co-authors after 'Co-authored-by:'. It shows profiles on hover, reports stale handles, and offers fixes for renames.",
            "The server reads the cache, reloads it after each sync, and never uses the network. "
                + "See docs/editors.md to configure Neovim, Helix or Emacs.",
        ],
        options: [Option("stdio", "Ignored; accepted because some editors pass it"), CacheLocation.option],
        examples: ["lsp"]
    ) { arguments in
        if File.standardInput.isTerminal {
            printToStandardError(
                "'ghcache lsp' is meant to be started by an editor; see 'ghcache help lsp'. Press Ctrl-D to exit.")
        }
        let path = CacheLocation(arguments).readingPath
        let server = Server(cachePath: path, version: Release.version) { Diagnostic(for: $0).oneLineText }
        let wasShutDown = try server.run(input: .standardInput, output: .standardOutput)
        return wasShutDown ? ExitStatus.success : ExitStatus.failure
    }
}
