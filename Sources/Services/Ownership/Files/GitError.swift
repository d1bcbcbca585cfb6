import Posix

/// A failure to run git in a directory that is inside a repository.
package struct GitError: Error, Equatable {
    package enum Reason: Equatable, Sendable {
        /// No git executable is on `PATH`.
        case notInstalled
        case launchFailed(SystemError)
        /// Another user owns the repository, and git's `safe.directory` setting does not list it.
        case dubiousOwnership
        case nonZeroExit(status: Int32, standardError: String)
    }

    /// The absolute path of the repository's working tree.
    package let repositoryPath: String
    package let reason: Reason
}
