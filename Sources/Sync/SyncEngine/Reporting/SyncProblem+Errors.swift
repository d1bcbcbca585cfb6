import HTTP
import Model
import Posix
import SQLite

extension SyncProblem {
    /// Adds an error that ended a sync.
    package mutating func recordError(_ error: any Error) {
        switch error {
        case let error as SyncPreconditionError: preconditionError = error
        case let reason as StopReason: stopReason = reason
        case let error as SQLiteError: errorDetail = "\(error.path): \(error.message)."
        case let error as SystemError: errorDetail = "\(error.resourceName): \(error.reason)."
        case let error as TransportError: errorDetail = error.reason + "."
        default: errorDetail = String(describing: error)
        }
    }
}
