import Arguments
import Model
import Text

/// The parsed options of `check`.
struct CheckOptions: Sendable {
    enum OutputFormat {
        case text, json, github
    }

    private enum FormatValue: String, ParsableEnum {
        case text, github
    }

    private static let requiredSource = Option(
        "in", valueName: "SOURCE", "Require every handle to be a member of SOURCE; if repeated, of any one",
        completion: .trackedSources, isRepeatable: true)
    private static let fetch = Option("fetch", "Sync the --in sources, and look up every handle on GitHub")
    private static let lock = Option(
        "lock", valueName: "FILE", "Lockfile that maps logins to account IDs", completion: .paths)
    private static let fix = Option("fix", "Apply renames confirmed by account ID, and update the lockfile")
    private static let allowUnknown = Option("allow-unknown", "Exit with 0 instead of 3 if handles are unverified")
    private static let format = Option(
        "format", valueName: "FORMAT", "Output format", completion: .choices(FormatValue.allNames))
    static let all: [Option] =
        [requiredSource, fetch, lock, fix, allowUnknown, format, DataOptions.json, CacheLocation.option]
        + SyncOptions.connection

    let arguments: Arguments
    let sources: [Source]
    let outputFormat: OutputFormat

    init(_ arguments: Arguments) throws {
        self.arguments = arguments
        sources = try arguments.values(for: Self.requiredSource).map(Source.init(parsing:))
        _ = try arguments.findExclusiveOption(among: [Self.format, DataOptions.json])
        if try arguments.parseEnum(for: Self.format) == FormatValue.github {
            outputFormat = .github
        } else {
            outputFormat = arguments.isEnabled(DataOptions.json) ? .json : .text
        }
        if shouldFix, paths.contains("-") {
            throw UsageError("Cannot use --fix with standard input.", fix: "Pass a file path instead of '-'.")
        }
    }

    var paths: [String] { arguments.operands }
    var sourceArguments: [String] { arguments.values(for: Self.requiredSource) }
    var lockfilePath: String? { arguments.value(for: Self.lock) }
    var shouldFetch: Bool { arguments.isEnabled(Self.fetch) }
    var shouldFix: Bool { arguments.isEnabled(Self.fix) }
    var allowsUnknown: Bool { arguments.isEnabled(Self.allowUnknown) }

    /// Returns the command line that repeats this check with `--fetch` and `extraFlags`.
    func makeFetchCommandLine(_ extraFlags: String...) -> String {
        var words = ["ghcache", "check"] + paths + sources.flatMap { [Self.requiredSource.flag, $0.name] }
        words += makeWords(for: Self.lock) + makeWords(for: CacheLocation.option) + [Self.fetch.flag] + extraFlags
        return words.map(\.shellQuoted).joined(separator: " ")
    }

    /// Returns the command line that fetches the teams of `organization`.
    func makeTeamSyncCommandLine(for organization: String) -> String {
        let words = ["ghcache", "sync", "team:\(organization)/*"] + makeWords(for: CacheLocation.option)
        return shouldFetch ? makeFetchCommandLine() : words.map(\.shellQuoted).joined(separator: " ")
    }

    /// Returns the flag and value of `option`, or no words if it is not on the command line.
    private func makeWords(for option: Option) -> [String] {
        arguments.isSpecified(option) ? [option.flag, arguments.value(for: option) ?? ""] : []
    }
}
