import Glibc

extension FileStatus {
    /// If the current user is root and does not own this file, runs `body` with the file's owner and group as the
    /// effective IDs of the process. The files that `body` creates then belong to that owner, and a symbolic link in the
    /// owner's directory cannot redirect a write of root's. In every other case, runs `body` as the current user.
    package func runAsOwnerIfRoot<Result>(_ body: () throws -> Result) throws -> Result {
        guard geteuid() == 0, !isOwnedByCurrentUser else { return try body() }
        let previousGroupID = getegid()
        defer {
            seteuid(0)
            setegid(previousGroupID)
        }
        guard setegid(groupID) == 0, seteuid(ownerID) == 0 else { throw SystemError(ownerName) }
        return try body()
    }
}
