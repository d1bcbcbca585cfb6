import Arguments
import Export
import Model
import Posix
import Query
import Screens
import TerminalUI
import Text

private let pickOption = Option("pick", "Select one account, print its login, and exit")

extension Command {
    static let browse: Command = Command(
        "browse", "Browse and search interactively", operands: QueryOptions.terms,
        details: [
            "Accepts the same terms as 'ghcache query', and reloads when a sync updates the cache. Press ? to list the keys.",
            "With --pick, type a search and press Enter to select an account; Esc exits with status 1. "
                + "--format replaces the printed login with a template, and '--format coauthor' prints a Co-authored-by trailer.",
        ],
        options: QueryOptions.layout + QueryOptions.ordering + [pickOption, DataOptions.format] + Console.options + [
            CacheLocation.option
        ],
        examples: [
            "browse", "browse in:org:acme --group-by team", "browse --pick --format coauthor",
            "show \"$(ghcache browse --pick)\"",
        ]
    ) { arguments in
        let search = try QueryOptions.parseSearchRequest(arguments, terms: arguments.operands)
        let isPicking = arguments.isEnabled(pickOption)
        let format = try DataOptions.parseAccountFormat(arguments)
        guard isPicking || format == nil else {
            throw UsageError("Option --format requires --pick.", fix: "Add --pick, or use 'ghcache query'.")
        }
        let isInteractive = File.standardInput.isTerminal && File.standardOutput.isTerminal
        guard isPicking || File.standardOutput.isTerminal, arguments.environment["TERM"] != "dumb",
            let device = isInteractive ? TerminalDevice(.standardOutput) : TerminalDevice.openControllingTerminal()
        else {
            throw UsageError(
                "Cannot start the browser: no terminal is available.",
                fix: "In a script, use 'ghcache query', or 'ghcache browse --pick'.")
        }

        let console = try Console(arguments, on: device.file)
        let capabilities = console.detectGraphicsCapabilities()
        let appearance = try QueryOptions.parseAppearance(arguments, avatarView: console.makeAvatarView(capabilities))
        let browser = Browser(search: search, appearance: appearance, size: device.sizeOrDefault, isPicking: isPicking)
        let exitReason = try BrowserSession(
            browser, location: CacheLocation(arguments), screen: FullScreenSession(device, capabilities: capabilities),
            environment: arguments.environment
        ).run()

        switch exitReason {
        case .picked(let viewModel):
            var writer = RecordWriter(format ?? .lines(\.account.login.sanitizedForTerminal), to: .standardOutput)
            try writer.write(AccountRow(viewModel.account, membershipAttributes: viewModel.membershipAttributes))
            try writer.finish()
        case .quit: return isPicking ? ExitStatus.failure : ExitStatus.success
        case .terminated(let signal): SignalPipe.terminate(bySignal: signal)
        }
        return ExitStatus.success
    }
}
