import Model
import SQLite
import Text

extension SQLiteError: Diagnosable {
    var diagnostic: Diagnostic {
        switch kind {
        case .notADatabase:
            Diagnostic(
                "\(path) is not a ghcache database. It was not modified.", "Select another file with --db.",
                "If it is a damaged cache, replace it with a file from 'ghcache backup': \(restoreCommand)")
        case .corrupt:
            Diagnostic(
                "Database \(path) is corrupt. It was not modified.",
                "To replace it with a file from 'ghcache backup', run: \(restoreCommand)",
                "Without a backup, rename the file and run 'ghcache sync' to create a new cache.")
        case .diskFull, .ioError:
            Diagnostic(
                "Cannot access database \(path): \(message).",
                "Free some disk space, and try again. Committed data is intact.")
        case .busy, .walRecoveryPending:
            Diagnostic("Database \(path) is locked by another process.", "Close that process, and try again.")
        case .inaccessible:
            Diagnostic(
                "Cannot open database \(path): \(message).",
                "Check the permissions of its directory, and of its -wal and -shm files.")
        case .invalidValue:
            Diagnostic(
                "Cannot read database \(path): \(message).",
                "If another program wrote that value, revert the change. Otherwise, upgrade ghcache.")
        case .interrupted, .other:
            Diagnostic(
                "\(path): \(message).",
                "To check the database, run: sqlite3 \(path.shellQuoted) 'PRAGMA integrity_check'")
        }
    }

    private var restoreCommand: String { "ghcache restore FILE --db \(path.shellQuoted)" }
}
