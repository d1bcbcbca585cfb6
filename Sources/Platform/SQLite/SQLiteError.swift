import CSQLite

/// A failure of SQLite, or an invalid stored value, in the database at `path`.
package struct SQLiteError: Error, Equatable {
    /// The category of the failure, which is usually derived from SQLite's result code.
    package enum Kind: Sendable {
        case notADatabase, corrupt, diskFull, ioError, busy, interrupted, inaccessible, other
        /// A read-only connection found a WAL that a writable connection must recover first.
        case walRecoveryPending
        /// A column holds a value that the program does not recognize.
        case invalidValue
    }

    package let kind: Kind
    package let message: String
    package let path: String

    init(code: Int32, message: String, path: String) {
        self.message = message
        self.path = path
        // These are `SQLITE_READONLY_RECOVERY` and `SQLITE_READONLY_CANTINIT`, macros that Swift does not import.
        let recoveryCodes = [1, 5].map { SQLITE_READONLY | $0 << 8 }
        kind =
            switch code & 0xFF {
            case _ where recoveryCodes.contains(code): .walRecoveryPending
            case SQLITE_NOTADB: .notADatabase
            case SQLITE_CORRUPT: .corrupt
            case SQLITE_FULL: .diskFull
            case SQLITE_IOERR: .ioError
            case SQLITE_BUSY: .busy
            case SQLITE_INTERRUPT: .interrupted
            case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM: .inaccessible
            default: .other
            }
    }

    package init(corruption message: String, path: String) {
        self.init(code: SQLITE_CORRUPT, message: message, path: path)
    }

    package init(invalidValue value: String, column: String, path: String) {
        kind = .invalidValue
        message = "invalid value '\(value.prefix(80))' for '\(column)'"
        self.path = path
    }
}
