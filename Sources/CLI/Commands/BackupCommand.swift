import Arguments
import Model
import Queries
import Text

extension Command {
    static let backup: Command = Command(
        "backup", "Write a verified copy of the cache to a file",
        operands: Operands("FILE", countRange: 1...1, .paths),
        details: [
            "Is safe while a sync or the daemon is running. FILE is created with mode 0600. An earlier backup of this cache "
                + "is replaced atomically, and any other file is refused."
        ], options: [CacheLocation.option], examples: ["backup ghcache-backup.db"]
    ) { arguments in
        let path = try arguments.requireBackupPath()
        let result = try BackupService(CacheLocation(arguments).readingConfiguration).createBackup(at: path)
        printToStandardError(result.makeMessage(backupPath: path))
        return ExitStatus.success
    }

    static let restore: Command = Command(
        "restore", "Replace the cache with a backup", operands: Operands("FILE", countRange: 1...1, .paths),
        details: [
            "Verifies FILE first, and leaves it unchanged. Works on a damaged cache, and while the daemon is running. "
                + "The replaced cache is kept as replaced-cache.db in its directory, and the accounts that it had "
                + "forgotten are erased again."
        ], options: [CacheLocation.option], examples: ["restore ghcache-backup.db"]
    ) { arguments in
        let path = try arguments.requireBackupPath()
        let location = CacheLocation(arguments)
        try location.requireNoServiceFallback("restore", arguments.operands)
        let configuration = location.writingConfiguration
        let result = try BackupService(configuration).restoreBackup(from: path)
        printToStandardError(result.makeMessageLines(backupPath: path, cachePath: configuration.path))
        return ExitStatus.success
    }
}

extension Arguments {
    fileprivate func requireBackupPath() throws -> String {
        guard let path = operands.first?.nonEmpty, path != "-" else {
            throw UsageError(
                "Invalid FILE: a backup must be a regular file, not standard input or output.",
                fix: "Pass a path, such as ghcache-backup.db.")
        }
        return path
    }
}
