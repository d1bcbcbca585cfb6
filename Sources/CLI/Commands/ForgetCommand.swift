import Arguments
import Model
import Queries
import Text

extension Command {
    static let forget: Command = Command(
        "forget", "Permanently erase an account from the cache",
        operands: Operands("LOGIN...", countRange: 1...(.max), .logins),
        details: [
            "Erases the profile, avatar and history from the cache file, including its search index and write-ahead log. "
                + "Later syncs skip the account until you run 'ghcache sync user:LOGIN'. Backups are not modified."
        ], options: [CacheLocation.option], examples: ["forget octocat"]
    ) { arguments in
        let location = CacheLocation(arguments)
        try location.requireNoServiceFallback("forget", arguments.operands)
        let service = try ErasureService(location.writingConfiguration)
        let result = try service.forget(arguments.operands, at: .now)
        printToStandardError(result?.messageLines ?? ["Purged the data that an earlier command left in the file."])
        for path in service.findReplacedCachePaths() {
            printToStandardError(
                "\(path), which 'ghcache restore' kept, may still contain the erased data. To delete it, run: "
                    + "rm \(path.shellQuoted)*")
        }
        return ExitStatus.success
    }
}
