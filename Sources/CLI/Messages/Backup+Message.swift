import Model
import Text

extension BackupError: Diagnosable {
    var diagnostic: Diagnostic {
        switch self {
        case .isCacheFile(let path):
            Diagnostic(
                "Cannot use \(path) as a backup: it is one of the cache's own files.", "Pass another FILE.",
                exitStatus: ExitStatus.usageError)
        case .destinationExists(let path):
            Diagnostic(
                "Cannot write the backup: \(path) exists, and is not a readable ghcache backup. It was not modified.",
                "Pass the path of a new file.")
        case .destinationInUse(let path):
            Diagnostic(
                "Cannot write the backup: \(path) is a cache, not a backup. It was not modified.",
                "Pass the path of a new file.")
        case .destinationOfAnotherCache(let path):
            Diagnostic(
                "Cannot write the backup: \(path) is a backup of another cache. It was not modified.",
                "If this cache was lost and created again, run: ghcache restore \(path.shellQuoted)",
                "Otherwise delete that file, or pass the path of a new file.")
        case .notABackup(let path):
            Diagnostic(
                "Cannot restore \(path): it is not a ghcache database. The cache was not modified.",
                "Pass a file that 'ghcache backup' created.")
        case .corruptBackup(let path, let detail):
            Diagnostic(
                "Cannot restore \(path): it is corrupt (\(detail)). The cache was not modified.",
                "Pass another backup.")
        }
    }
}

extension BackupResult {
    func makeMessage(backupPath: String) -> String {
        let replacementClause = replacedEarlierBackup ? ", replacing the earlier backup" : ""
        return "Backed up \(accountCount.pluralized("account")) to \(backupPath)\(replacementClause)."
    }
}

extension RestoreResult {
    func makeMessageLines(backupPath: String, cachePath: String) -> [String] {
        let lines: [String?] = [
            "Restored \(accountCount.pluralized("account")) from \(backupPath) to \(cachePath).",
            replacedCachePath.map { "The replaced cache is kept as \($0). Delete it when you no longer need it." },
            earlierReplacedCachePath.map { "The cache that an earlier restore replaced is now \($0)." },
            forgottenAccountsMessage,
        ]
        return lines.compactMap(\.self)
    }

    private var forgottenAccountsMessage: String? {
        guard let forgottenAccountCount else {
            let cause =
                replacedCachePath == nil
                ? "there was no cache" : "the replaced cache is unreadable, or is not the one that was backed up"
            return "Could not tell which accounts were forgotten after the backup: \(cause). "
                + "Run 'ghcache forget LOGIN' again for each of them."
        }
        guard forgottenAccountCount > 0 else { return nil }
        return
            "Erased \(forgottenAccountCount.pluralized("forgotten account")) again. The backup still holds that data."
    }
}
